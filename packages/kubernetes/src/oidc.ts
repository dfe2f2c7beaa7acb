import { text } from 'node:stream/consumers'
import { bearer, type CredentialSource, cached } from './credentials.ts'
import { type HttpRequest, openEndpoint } from './endpoint.ts'
import { parseJson } from './json.ts'
import { checkWritable, type Entry, saveAuthProvider, type User } from './kubeconfig-file.ts'
import { readAuthority } from './pem.ts'
import { proxyFromEnvironment } from './proxy.ts'

/** A token is renewed this long before it expires, so that it does not expire on its way. */
const MARGIN_MS = 10_000

type Settings = Record<string, string>

/** kubectl's `oidc` auth-provider: an id-token, renewed with a refresh-token when it has expired. */
export function oidcProvider(user: Entry<User>, initial: Settings): CredentialSource {
  const settings = { ...initial }
  const missing = ['idp-issuer-url', 'client-id'].find((key) => !settings[key])
  if (missing) throw new Error(`the auth-provider of ${user.label} has no ${missing}`)
  return cached(async () => {
    if (expiryOf(settings['id-token']) <= Date.now()) {
      try {
        // An issuer may honour a refresh-token only once. Unless the next one is saved, kubectl is logged out.
        checkWritable(user.file)
        const tokens = await refresh(user.label, settings)
        Object.assign(settings, tokens)
        saveAuthProvider(user, tokens)
      } catch (error) {
        throw new Error(`cannot renew the id-token of ${user.label}: ${(error as Error).message}`)
      }
    }
    const { 'id-token': token = '' } = settings
    return { authorization: bearer(token, user.label), expiresAt: expiryOf(token) }
  })
}

/** A token that is missing or unreadable counts as expired. */
function expiryOf(token = ''): number {
  const claims = parseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString())
  return (Number(claims?.exp) || 0) * 1000 - MARGIN_MS
}

async function refresh(label: string, settings: Settings): Promise<Settings> {
  const { 'idp-issuer-url': issuer = '', 'client-id': id = '', 'client-secret': secret = '' } = settings
  if (!settings['refresh-token']) throw new Error('there is no refresh-token')
  const ca = readAuthority(label, settings, 'idp-certificate-authority')
  const call = async (address: string, request: Omit<HttpRequest, 'path'>) => {
    const url = new URL(address)
    const endpoint = await openEndpoint({ url, ca, proxy: proxyFromEnvironment(url) })
    const response = await endpoint.request({ ...request, path: url.search })
    return { status: response.statusCode, answer: parseJson(await text(response)) }
  }

  const about = await call(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`, {
    method: 'GET',
    headers: {},
  })
  const address = about.answer?.token_endpoint
  if (typeof address !== 'string') throw new Error(`${issuer} names no token endpoint (status ${about.status})`)
  const grant = { grant_type: 'refresh_token', refresh_token: settings['refresh-token'] }
  const post = (form: Settings, headers: Settings) =>
    call(address, {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
      body: String(new URLSearchParams({ ...grant, ...form })),
    })
  // Some issuers want the client's name in a header and some in the form. kubectl tries them in this order.
  const basic = btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)
  let result = await post({}, { authorization: `Basic ${basic}` })
  if (result.status !== 200) result = await post({ client_id: id, ...(secret && { client_secret: secret }) }, {})

  const { id_token: idToken, refresh_token: refreshToken } = result.answer ?? {}
  if (typeof idToken !== 'string') throw new Error(`${issuer} gave none (status ${result.status}); log in again`)
  return { 'id-token': idToken, ...(refreshToken && { 'refresh-token': String(refreshToken) }) }
}
