import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { CODE } from './trace.ts'

const PRIVATE_NAME = /^\.(env(\..*|rc)?|npmrc|yarnrc(\.yml)?|netrc|git(-credentials)?)$/
const PRIVATE_DATA_NAME =
  /^(id_(rsa|dsa|ecdsa|ed25519)|kubeconfig)$|\.(env|kubeconfig|p12|pfx|jks|tfvars|tfstate(\..*)?)$/
const PRIVATE_CONTENT = [
  // With the start of a key under it, which a template that only has a place for one lacks.
  /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+([\w+/]{40}|Proc-Type)/,
  // A cloud's service account, AWS credentials, and a kubeconfig.
  /"private_key"\s*:\s*"-----BEGIN/,
  /^\s*aws_secret_access_key\s*=\s*[\w+/]{40}/m,
  /^kind: Config\s*$(?=.*^users:)/ms,
]

/** Files that hold keys, logins or the settings of a machine. They go into no image, whatever names them. */
export function isPrivate(path: string): boolean {
  if (PRIVATE_NAME.test(basename(path))) return true
  if (CODE.test(path)) return false
  if (PRIVATE_DATA_NAME.test(basename(path))) return true
  const content = readFileSync(path, 'latin1')
  return PRIVATE_CONTENT.some((pattern) => pattern.test(content))
}

/** Those of these files that git ignores. Without git, or outside a repository, that is none. */
export function ignoredByGit(files: string[], cwd: string): Set<string> {
  const { stdout } = spawnSync('git', ['check-ignore', '-z', '--stdin'], {
    cwd,
    input: files.join('\0'),
    encoding: 'utf8',
  })
  return new Set(stdout?.split('\0'))
}
