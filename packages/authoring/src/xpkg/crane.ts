import { execFile } from 'node:child_process'
import { registryOf } from './reference.ts'

/** What crane prints, and what it means. The first match counts: crane may report a try with TLS and one without. */
const CAUSES: [RegExp, (registry: string) => string][] = [
  [/x509: certificate has expired/, (at) => `the TLS certificate of ${at} has expired, or is not valid yet`],
  [
    /x509: (certificate is (not )?valid for|cannot validate)/,
    (at) => `the TLS certificate of ${at} is for another host`,
  ],
  [/x509:/, (at) => `the TLS certificate of ${at} is not trusted: add its CA to the system's, or to SSL_CERT_FILE`],
  [/error getting credentials/, (at) => `the credential helper for ${at} failed`],
  [/UNAUTHORIZED|status code 401/, (at) => `${at} refused the login, or needs one: run crane auth login ${at}`],
  [/DENIED|status code 403/, (at) => `${at} denied access to that path`],
  [/MANIFEST_UNKNOWN|NAME_UNKNOWN/, (at) => `${at} has no such image or repository`],
  [/status code 40[45]/, (at) => `${at} is not a registry, or has no such path`],
  [/dial tcp.*lookup /, (at) => `the registry ${at} is unreachable, as its name does not resolve`],
  [/dial tcp|timeout|connection reset/, (at) => `the registry ${at} is unreachable`],
]

/** Runs crane, from `CRANE` or PATH, and gives what it printed. */
export function crane(args: string[]): Promise<string> {
  return run(args, (said) => `crane ${args[0]} failed: ${said}`)
}

/** Runs crane on the image at `reference`. A failure names its cause, after `action`, such as "push". */
export function craneAt(reference: string, action: string, args: string[]): Promise<string> {
  const registry = (reference.includes('/') && registryOf(reference)) || 'index.docker.io'
  return run(args, (said) => {
    const cause = CAUSES.find(([pattern]) => pattern.test(said))?.[1](registry)
    return `cannot ${action} ${reference}: ${cause ? `${cause}\ncrane said: ${said}` : said}`
  })
}

function run(args: string[], explain: (said: string) => string): Promise<string> {
  const program = process.env.CRANE || 'crane'
  return new Promise((resolve, reject) => {
    execFile(program, args, { maxBuffer: 2 ** 26 }, (cause, stdout, stderr) => {
      if (!cause) return resolve(stdout.trim())
      const missing = `${program} was not found: install crane (go-containerregistry), and put it on PATH or in CRANE`
      // Its progress comes before the error.
      const said = (/^Error: (.*)/ms.exec(stderr)?.[1] ?? (stderr || cause.message)).trim().slice(0, 1000)
      reject(new Error(cause.code === 'ENOENT' ? missing : explain(said), { cause }))
    })
  })
}
