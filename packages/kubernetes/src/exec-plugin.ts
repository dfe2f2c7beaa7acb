import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { isatty } from 'node:tty'
import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'
import { bearer, type CredentialSource, type Credentials, cached } from './credentials.ts'
import type { EndpointOptions } from './endpoint.ts'
import { parseJson } from './json.ts'
import type { Cluster, Exec } from './kubeconfig-file.ts'
import { checkedKeyPair } from './pem.ts'

const V1 = 'client.authentication.k8s.io/v1'
const V1BETA1 = 'client.authentication.k8s.io/v1beta1'
const INTERACTIVE_MODES = ['Never', 'IfAvailable', 'Always']
/** The cluster's extension that is meant for its users' plugins. */
const EXTENSION = 'client.authentication.k8s.io/exec'

const answerSchema = z.object({
  apiVersion: z.string().nullish(),
  kind: z.literal('ExecCredential').nullish(),
  status: z.object({
    token: z.string().nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.iso.datetime({ offset: true }).nullish(),
  }),
})

/** Credentials from a program, such as `aws eks get-token`. `user` names the kubeconfig's user in messages. */
export function execPlugin(user: string, exec: Exec, cluster: Cluster, server: EndpointOptions): CredentialSource {
  const { command, apiVersion, env = [] } = exec
  if (!command) throw new Error(`the exec of ${user} has no command`)
  const label = `the exec plugin ${command} of ${user}`
  if (apiVersion !== V1 && apiVersion !== V1BETA1) throw new Error(`${label} needs the apiVersion ${V1} or ${V1BETA1}`)
  const mode = exec.interactiveMode || (apiVersion === V1BETA1 ? 'IfAvailable' : '')
  if (!INTERACTIVE_MODES.includes(mode)) {
    throw new Error(`${label} needs an interactiveMode, one of ${INTERACTIVE_MODES.join(', ')}`)
  }
  if (env.some(({ name }) => !name)) throw new Error(`${label} has an env entry with no name`)

  return cached(async () => {
    const interactive = mode !== 'Never' && isatty(0)
    if (mode === 'Always' && !interactive) throw new Error(`${label} needs a terminal, and standard input is not one`)
    const spec = { cluster: exec.provideClusterInfo ? clusterInfo(cluster, server) : undefined, interactive }
    const variables = {
      ...process.env,
      ...Object.fromEntries(env.map(({ name, value = '' }) => [name, value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
    }
    return credentialsIn(await run(label, { ...exec, command }, variables, interactive), apiVersion, label)
  })
}

function clusterInfo(cluster: Cluster, { ca }: EndpointOptions) {
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'] || undefined,
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'proxy-url': cluster['proxy-url'] || undefined,
    'disable-compression': cluster['disable-compression'] || undefined,
    config: cluster.extensions?.find(({ name }) => name === EXTENSION)?.extension ?? null,
  }
}

/** Gives what the plugin printed. Its standard error is the user's, as that is where it asks them to log in. */
async function run(label: string, exec: Exec & { command: string }, env: NodeJS.ProcessEnv, interactive: boolean) {
  const start = async () => {
    const child = spawn(exec.command, exec.args ?? [], {
      env,
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
    })
    return Promise.all([text(child.stdout), once(child, 'close')])
  }
  // Node's own error carries the arguments, which can hold a client secret.
  const [output, [status, signal]] = await start().catch(({ code }: NodeJS.ErrnoException) => {
    if (code !== 'ENOENT') throw new Error(`${label} cannot be started: ${code}`)
    throw new Error(`${label} was not found\n${stripVTControlCharacters(exec.installHint ?? '')}`.trim())
  })
  if (status !== 0) throw new Error(`${label} ${signal ? `was ended by ${signal}` : `failed with exit code ${status}`}`)
  return output
}

/** No message quotes the output, which is where the token is. */
function credentialsIn(output: string, apiVersion: string, label: string): Credentials {
  const { data, error } = answerSchema.safeParse(parseJson(output))
  if (!data) {
    const field = error.issues[0]?.path.join('.')
    throw new Error(
      `${label} printed no ExecCredential: ${field ? `${field} is missing or wrong` : 'it is not a JSON object'}`,
    )
  }
  if (data.apiVersion !== apiVersion) throw new Error(`${label} answered in another apiVersion than ${apiVersion}`)
  const { token, clientCertificateData: cert, clientKeyData: key, expirationTimestamp } = data.status
  if (!token && !cert && !key) throw new Error(`${label} gave neither a token nor a client certificate`)
  return {
    authorization: token ? bearer(token, label) : undefined,
    keyPair: cert || key ? checkedKeyPair(label, cert ?? undefined, key ?? undefined) : undefined,
    expiresAt: expirationTimestamp ? Date.parse(expirationTimestamp) : undefined,
  }
}
