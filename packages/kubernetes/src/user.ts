import type { OutgoingHttpHeaders } from 'node:http'
import { bearer, type CredentialSource } from './credentials.ts'
import type { EndpointOptions } from './endpoint.ts'
import { execPlugin } from './exec-plugin.ts'
import type { Target } from './kubeconfig.ts'
import type { Entry, User } from './kubeconfig-file.ts'
import { oidcProvider } from './oidc.ts'
import { checkedKeyPair, type KeyPair, readNamedFile, readPem } from './pem.ts'
import { warn } from './warn.ts'

const PLUGIN_FOR_PROVIDER = new Map([
  ['gcp', 'gke-gcloud-auth-plugin'],
  ['azure', 'kubelogin'],
])

/** The user's credentials, by kubectl's order of precedence. It throws rather than leave an https call anonymous. */
export function credentialsOf(target: Target, server: EndpointOptions): CredentialSource {
  const { user } = target
  const { label, fields } = user
  const hasCertificate = Boolean(fields['client-certificate'] || fields['client-certificate-data'])
  const hasHeader = Boolean(fields.token || fields.tokenFile || fields.username)
  const hasAny = hasCertificate || hasHeader || fields.exec || fields['auth-provider']
  if (server.url.protocol === 'http:') {
    if (hasAny) warn(`the credentials of ${label} are not sent, as the server ${server.url.origin} is not https`)
    return { current: async () => ({}) }
  }
  if (!hasAny) {
    throw new Error(
      `${label} has no credentials: no token, tokenFile, client certificate, username, exec or auth-provider`,
    )
  }
  if (fields.exec && fields['auth-provider']) throw new Error(`${label} has both exec and auth-provider`)

  const plugin = fields.exec && execPlugin(label, fields.exec, target.cluster.fields, server)
  if (plugin && !hasCertificate && !hasHeader) return plugin
  if (plugin) warn(`the exec plugin of ${label} is not run, as the user has other credentials`)

  const provider = authProvider(user)
  const header = headerOf(user)
  if (provider && header) warn(`the auth-provider of ${label} is not used, as the user has other credentials`)
  return {
    current: async () => ({
      authorization: header ? header() : (await provider?.current())?.authorization,
      keyPair: hasCertificate ? keyPairOf(user) : undefined,
    }),
  }
}

/** The headers that ask the server to act as somebody else. */
export function impersonationOf({ label, fields }: Entry<User>): OutgoingHttpHeaders {
  const extra = Object.entries(fields['as-user-extra'] ?? {})
  const details: [string, string[]][] = [
    ['uid', fields['as-uid'] ? [fields['as-uid']] : []],
    ['group', fields['as-groups'] ?? []],
    ...extra.map(([key, values]): [string, string[]] => [`extra-${escapeHeaderName(key)}`, values]),
  ]
  const given = details.filter(([, values]) => values.length > 0)
  if (fields.as) given.push(['user', [fields.as]])
  else if (given.length > 0) throw new Error(`${label} has as-uid, as-groups or as-user-extra, but no "as"`)
  // Node writes a byte for each character of a header, and the server reads UTF-8.
  const asBytes = (value: string) => Buffer.from(value).toString('latin1')
  return Object.fromEntries(given.map(([name, values]) => [`impersonate-${name}`, values.map(asBytes)]))
}

function escapeHeaderName(name: string): string {
  return encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29')
}

function headerOf({ label, fields }: Entry<User>): (() => string) | undefined {
  const { token, tokenFile, username, password = '' } = fields
  if ((token || tokenFile) && (username || password)) throw new Error(`${label} has both a token and a password`)
  if (tokenFile) return rotatingToken(label, tokenFile, token)
  if (token) return () => bearer(token, label)
  return username ? () => `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` : undefined
}

/** The file is read for every request, as the kubelet replaces a pod's token. While it cannot be, the last one serves. */
function rotatingToken(label: string, file: string, fallback: string | undefined): () => string {
  let last = fallback
  let hasWarned = false
  return () => {
    try {
      const token = readNamedFile(label, 'tokenFile', file).trim()
      if (!token) throw new Error(`the tokenFile of ${label} is empty`)
      last = token
    } catch (error) {
      if (!last) throw error
      if (!hasWarned) warn((error as Error).message)
      hasWarned = true
    }
    return bearer(last, label)
  }
}

/** Read for every request too, so that a renewed certificate is used. */
function keyPairOf({ label, fields }: Entry<User>): KeyPair {
  return checkedKeyPair(label, readPem(label, fields, 'client-certificate'), readPem(label, fields, 'client-key'))
}

function authProvider(user: Entry<User>): CredentialSource | undefined {
  const provider = user.fields['auth-provider']
  if (!provider) return undefined
  const { name = '', config } = provider
  if (name === 'oidc') return oidcProvider(user, config)
  const advice = `use ${PLUGIN_FOR_PROVIDER.get(name) ?? 'a plugin'} under exec`
  throw new Error(
    `${user.label} has the auth-provider ${JSON.stringify(name)}, which kubectl does not have either; ${advice}`,
  )
}
