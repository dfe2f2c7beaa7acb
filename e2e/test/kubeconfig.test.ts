// Each case runs twice: with our client, and with kubectl, which shows that what the case expects is right.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { delimiter, dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { inspect } from 'node:util'
import { openConnection } from '@crossweave/kubernetes'
import { afterEach, beforeEach, describe, expect, type MockInstance, test, vi } from 'vitest'
import { parse, stringify } from 'yaml'
import { connectTo } from '../../packages/kubernetes/src/connection.ts'
import { ownCluster } from '../../packages/kubernetes/src/kubeconfig.ts'
import { ROOT } from '../../scripts/images/functions.js'
import { createAuthority, writeIdentity } from '../support/certificates.ts'
import { listen, startEchoCluster, startProxy, startSocksProxy } from '../support/echo-cluster.ts'
import { findProgram, missingPrograms } from '../support/programs.js'
import { scratchFolders } from '../support/scratch.ts'
import { runIn } from '../support/tarballs.ts'

const SECRET = 'hunter2hunter2'
const AS_SECRET = { authorization: `Bearer ${SECRET}` }
const V1 = 'client.authentication.k8s.io/v1'
const V1BETA1 = 'client.authentication.k8s.io/v1beta1'

const scratch = scratchFolders()
const authority = await createAuthority()
const stranger = await createAuthority()
// 0.0.0.0 reaches a server on loopback, but is not exempt from proxies as 127.0.0.1 is.
const serving = await authority.server({ subject: 'CN=cluster', hosts: ['127.0.0.1', '0.0.0.0', 'cluster.test'] })
const alice = await authority.client({ subject: 'CN=alice' })
const bob = await authority.client({ subject: 'CN=bob' })

let folder: string
let cluster: Awaited<ReturnType<typeof startEchoCluster>>
let warnings: MockInstance
beforeEach(async () => {
  folder = scratch()
  cluster = await startEchoCluster(serving)
  warnings = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY', 'KUBERNETES_SERVICE_HOST', 'POD_NAMESPACE']) {
    vi.stubEnv(name, undefined).stubEnv(name.toLowerCase(), undefined)
  }
  vi.stubEnv('HOME', folder).stubEnv('KUBECONFIG', join(folder, 'config'))
})
afterEach(() => {
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
})

function write(name, content) {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof content === 'string' ? content : stringify(content), { mode: 0o755 })
  return path
}

function kubeconfig(user, changes = {}) {
  const server = { server: `https://127.0.0.1:${cluster.port}`, 'certificate-authority-data': btoa(authority.ca) }
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'c', cluster: { ...server, ...changes } }],
    users: [{ name: 'u', user }],
    contexts: [{ name: 'x', context: { cluster: 'c', user: 'u' } }],
    'current-context': 'x',
  }
}

const configure = (user, changes?) => write('config', kubeconfig(user, changes))
const NO_CA = { 'certificate-authority-data': undefined }
const certificateOf = ({ cert, key }) => ({ 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) })
const credential = (status, apiVersion = V1) => JSON.stringify({ apiVersion, kind: 'ExecCredential', status })

/** A plugin beside the kubeconfig, which prints `output` and notes how it was called. */
function plugin(output, changes = {}) {
  write('bin/output', output)
  const note = `printf '%s\\n' "$KUBERNETES_EXEC_INFO" >> '${folder}/calls'; printf '%s|' "$@" "$TEAM" > '${folder}/args'`
  write('bin/plugin', `#!/bin/sh\n${note}\ncat '${folder}/bin/output'\nexit $STATUS\n`)
  return { exec: { apiVersion: V1, command: './bin/plugin', interactiveMode: 'Never', ...changes } }
}
const pluginCalls = () =>
  readFileSync(join(folder, 'calls'), 'utf8')
    .trim()
    .split('\n')
    .map((it) => JSON.parse(it))

const refuse =
  (code, headers = {}, message = 'not now') =>
  (_, response) =>
    response
      .writeHead(code, headers)
      .end(JSON.stringify({ apiVersion: 'v1', kind: 'Status', status: 'Failure', code, message }))

const jwt = (secondsLeft) =>
  ['{}', JSON.stringify({ exp: Math.floor(Date.now() / 1000) + secondsLeft }), SECRET]
    .map((part) => Buffer.from(part).toString('base64url'))
    .join('.')

const noKubectl = missingPrograms('kubectl')
const CLIENTS = {
  crossweave: async () => (await openConnection()).send('GET', '/who'),
  // With no input, so that it cannot wait for a password.
  kubectl: async () =>
    JSON.parse(await runIn('/', 'sh', '-c', 'exec "$0" get --raw /who < /dev/null', findProgram('kubectl'))),
}

describe.each(Object.keys(CLIENTS))('%s', (client) => {
  const who = CLIENTS[client]
  const isOurs = client === 'crossweave'
  beforeEach(({ skip }) => skip(!isOurs && Boolean(noKubectl), noKubectl))

  /** kubectl has to fail too, in its own words. */
  async function expectFailure(message) {
    const error = await who().then(
      () => undefined,
      (each) => each,
    )
    expect(error).toBeInstanceOf(Error)
    if (!isOurs) return
    expect(error.message).toMatch(message)
    expect(inspect(error, { depth: 9 })).not.toContain(SECRET)
  }

  function expectWarning(message) {
    if (isOurs) expect(warnings.mock.calls.join('\n')).toMatch(message)
  }

  test.each([
    ['a token', () => ({ token: SECRET }), AS_SECRET],
    ['a tokenFile, trimmed', () => ({ tokenFile: write('token', ` ${SECRET}\r\n`) }), AS_SECRET],
    ['a tokenFile beside the kubeconfig', () => write('token', SECRET) && { tokenFile: 'token' }, AS_SECRET],
    ['a tokenFile before a token', () => ({ token: 'old', tokenFile: write('token', SECRET) }), AS_SECRET],
    ['a password', () => ({ username: 'me', password: 'pä:ss' }), { authorization: 'Basic bWU6cMOkOnNz' }],
    [
      'a certificate and a token',
      () => ({ ...certificateOf(alice), token: SECRET }),
      { ...AS_SECRET, certificate: 'alice' },
    ],
    [
      'a certificate beside the kubeconfig',
      () =>
        writeIdentity(join(folder, 'me'), bob) && { 'client-certificate': 'me/tls.crt', 'client-key': 'me/tls.key' },
      { certificate: 'bob' },
    ],
    ["a plugin's token", () => plugin(credential({ token: SECRET }), { args: null, env: null }), AS_SECRET],
    [
      "a v1beta1 plugin's token",
      () => plugin(credential({ token: SECRET }, V1BETA1), { apiVersion: V1BETA1, interactiveMode: undefined }),
      AS_SECRET,
    ],
    [
      "a plugin's certificate",
      () => plugin(credential({ clientCertificateData: bob.cert, clientKeyData: bob.key })),
      { certificate: 'bob' },
    ],
    [
      'impersonation',
      () => ({
        token: SECRET,
        as: 'Zoë 李',
        'as-uid': '42',
        'as-groups': ['a, b', 'c'],
        'as-user-extra': { 'example.org/scope (%)': ['read', 'list'] },
      }),
      {
        ...AS_SECRET,
        'impersonate-user': ['Zoë 李'],
        'impersonate-uid': ['42'],
        'impersonate-group': ['a, b', 'c'],
        'impersonate-extra-example.org/scope (%)': ['read', 'list'],
      },
    ],
  ])('sends %s', async (_, user, identity) => {
    configure(user())
    expect(await who()).toEqual(identity)
    expect(warnings).not.toHaveBeenCalled()
  })

  test.each([
    ['no credentials', () => ({}), /user "u" in .*config has no credentials/],
    ['only a misspelt tokenFile', () => ({ 'token-file': write('token', SECRET) }), 'has no credentials'],
    ['a missing tokenFile', () => ({ tokenFile: SECRET }), /cannot read the tokenFile of the user "u".*ENOENT/],
    ['an empty tokenFile', () => ({ tokenFile: write('token', '') }), /tokenFile .* is empty/],
    ['a line break in its token', () => ({ token: `${SECRET}\nx` }), 'has a line break'],
    ['a token and a password', () => ({ token: SECRET, username: 'me' }), 'both a token and a password'],
    ['groups but no name', () => ({ token: SECRET, 'as-groups': ['a'] }), 'but no "as"'],
    ['groups that are no list', () => ({ token: SECRET, as: 'a', 'as-groups': 'a' }), 'as-groups'],
    ['a certificate and no key', () => ({ 'client-certificate-data': btoa(bob.cert) }), 'but not both'],
    ["another's key", () => certificateOf({ ...bob, key: alice.key }), 'unusable client certificate or key'],
    ['a key that is not base64', () => ({ ...certificateOf(bob), 'client-key-data': `${SECRET}!` }), 'expected base64'],
    [
      'a key given twice',
      () => ({ ...certificateOf(bob), 'client-key': write('key', bob.key) }),
      'both client-key and',
    ],
    ['the gcp provider', () => ({ 'auth-provider': { name: 'gcp' } }), 'gke-gcloud-auth-plugin'],
    ['the azure provider', () => ({ 'auth-provider': { name: 'azure' } }), 'kubelogin'],
    ['an unknown provider', () => ({ 'auth-provider': { name: 'mine' } }), 'auth-provider "mine"'],
    ['a plugin and a provider', () => ({ ...plugin(''), 'auth-provider': { name: 'oidc' } }), 'both exec and'],
    [
      'a plugin that is not installed',
      () => plugin('', { command: 'no-such-plugin', args: [SECRET], installHint: 'Ask the platform team' }),
      /no-such-plugin .* was not found\nAsk the platform team/,
    ],
    [
      'a plugin that is no program',
      () => plugin('', { command: './bin', args: [SECRET] }),
      'cannot be started: EACCES',
    ],
    [
      'a plugin that fails',
      () => plugin(credential({ token: SECRET }), { env: [{ name: 'STATUS', value: '3' }] }),
      'failed with exit code 3',
    ],
    ['a plugin that prints a bare token', () => plugin(SECRET), 'printed no ExecCredential'],
    ['a plugin that gives no status', () => plugin(credential(undefined)), 'status is missing'],
    ['a plugin that gives nothing', () => plugin(credential({})), 'neither a token nor'],
    [
      'a plugin that gives half a pair',
      () => plugin(credential({ token: SECRET, clientKeyData: bob.key })),
      'not both',
    ],
    [
      'a plugin that gives no date',
      () => plugin(credential({ token: SECRET, expirationTimestamp: 'soon' })),
      'expiration',
    ],
    ['a plugin of another version', () => plugin(credential({ token: SECRET }, V1BETA1)), 'another apiVersion'],
    ['a v1alpha1 plugin', () => plugin('', { apiVersion: `${V1}alpha1` }), 'needs the apiVersion'],
    ['no interactiveMode', () => plugin(credential({ token: SECRET }), { interactiveMode: null }), 'interactiveMode'],
    [
      'a plugin that needs a terminal',
      () => plugin(credential({ token: SECRET }), { interactiveMode: 'Always' }),
      'terminal',
    ],
  ])('sends nothing for a user with %s', async (_, user, message) => {
    configure(user())
    await expectFailure(message)
    expect(cluster.paths).toEqual([])
  })

  test.each([
    ['a misspelt field', () => ({ token: SECRET, 'as-group': ['a'] }), 'does not have: as-group'],
    ['a missing tokenFile beside a token', () => ({ token: SECRET, tokenFile: 'gone' }), 'cannot read the tokenFile'],
    ['a plugin beside a token', () => ({ token: SECRET, ...plugin(credential({ token: 'other' })) }), 'is not run'],
  ])('goes on past %s', async (_, user, message) => {
    configure(user())
    expect(await who()).toEqual(AS_SECRET)
    expect(existsSync(join(folder, 'calls'))).toBe(false)
    expectWarning(message)
  })

  test('tells a plugin on PATH its arguments, its variables and the cluster', async () => {
    const args = ['a b', '$HOME']
    const settings = { command: 'plugin', args, env: [{ name: 'TEAM', value: 'blue' }], provideClusterInfo: true }
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'us' } }]
    const server = { 'tls-server-name': 'cluster.test', 'certificate-authority': write('ca', authority.ca) }
    configure(plugin(credential({ token: SECRET }), settings), { ...NO_CA, ...server, extensions })
    vi.stubEnv('PATH', [join(folder, 'bin'), process.env.PATH].join(delimiter)).stubEnv('TEAM', 'red')
    expect(await who()).toEqual(AS_SECRET)
    expect(readFileSync(join(folder, 'args'), 'utf8')).toBe('a b|$HOME|blue|')
    const about = {
      server: `https://127.0.0.1:${cluster.port}`,
      'tls-server-name': 'cluster.test',
      'certificate-authority-data': btoa(authority.ca),
      config: { audience: 'us' },
    }
    expect(pluginCalls()).toEqual([
      { apiVersion: V1, kind: 'ExecCredential', spec: { interactive: false, cluster: about } },
    ])
  })

  test('tells a plugin nothing of the cluster unless asked to', async () => {
    configure(plugin(credential({ token: SECRET }), { interactiveMode: 'IfAvailable' }))
    await who()
    expect(pluginCalls()).toEqual([{ apiVersion: V1, kind: 'ExecCredential', spec: { interactive: false } }])
  })

  test('merges files: the first to define a name wins whole, and its paths start from it', async () => {
    const { clusters, contexts, users } = kubeconfig(
      { tokenFile: 'token' },
      { ...NO_CA, 'certificate-authority': 'ca' },
    )
    write('b/token', SECRET)
    write('c/ca', authority.ca)
    const files = [
      join(folder, 'missing'),
      write('empty', '# Nothing yet\n'),
      write('a/config', { 'current-context': 'x', clusters: null }),
      write('b/config', { users, 'current-context': 'other' }),
      '',
      write('c/config', { clusters, contexts, users: [{ name: 'u', user: { token: 'later', as: 'root' } }] }),
    ]
    vi.stubEnv('KUBECONFIG', files.join(delimiter))
    expect(await who()).toEqual(AS_SECRET)
  })

  test('reads ~/.kube/config, with anchors, and yes for true', async () => {
    const config = stringify(kubeconfig({ token: 'TOKEN' }, { ...NO_CA, 'insecure-skip-tls-verify': 'yes' }))
    write('.kube/config', `---\nshared: &me\n  token: ${SECRET}\n${config.replace('token: TOKEN', '<<: *me')}---\n`)
    vi.stubEnv('KUBECONFIG', undefined)
    expect(await who()).toEqual(AS_SECRET)
  })

  test.each([
    ['a user defined twice', ({ users }) => users.push(users[0]), 'is defined twice'],
    ['a user that is not defined', ({ users }) => users.pop(), 'names the user "u", which is not defined'],
    ['a context with no user', ({ contexts }) => delete contexts[0].context.user, /context "x" .* has no credentials/],
  ])('refuses %s', async (_, change, message) => {
    const config = kubeconfig({ token: SECRET })
    change(config)
    write('config', config)
    await expectFailure(message)
    expect(cluster.paths).toEqual([])
  })

  test.each([
    ['no authority', () => NO_CA, /cannot reach .*certificate/],
    ['another authority', () => ({ 'certificate-authority-data': btoa(stranger.ca) }), /cannot reach .*certificate/],
    ['another name', () => ({ 'tls-server-name': 'other.test' }), "certificate's altnames"],
    ['an authority that is none', () => ({ 'certificate-authority-data': btoa('text') }), 'not a PEM certificate'],
    ['an authority given twice', () => ({ 'certificate-authority': write('ca', authority.ca) }), 'has both'],
    ['an authority and no checks', () => ({ 'insecure-skip-tls-verify': true }), 'has both'],
    [
      'a proxy of no known kind',
      () => ({ 'proxy-url': `ftp://me:${SECRET}@127.0.0.1` }),
      'the proxy-url of the cluster',
    ],
  ])('does not trust a cluster with %s', async (_, changes, message) => {
    configure({ token: SECRET }, changes())
    await expectFailure(message)
    expect(cluster.paths).toEqual([])
  })

  test("trusts the server's own certificate as an authority", async () => {
    configure({ token: SECRET }, { 'certificate-authority-data': btoa(serving.cert) })
    expect(await who()).toEqual(AS_SECRET)
  })

  test.each(['http://', ''])('keeps credentials from a server at %s127.0.0.1', async (scheme) => {
    configure({ token: SECRET, as: 'me' }, { server: `${scheme}127.0.0.1:${(await startEchoCluster()).port}` })
    expect(await who()).toEqual({ 'impersonate-user': ['me'] })
    expectWarning('are not sent')
  })

  describe('and proxies:', () => {
    const far = { server: 'https://cluster.test:6443' }

    test.each([
      ['HTTPS_PROXY', 'http://', ''],
      ['https_proxy', '', ''],
      ['HTTPS_PROXY', 'http://me:p%40ss@', ` Basic ${btoa('me:p@ss')}`],
      ['HTTPS_PROXY', 'https://', ''],
    ])('uses %s=%s…', async (variable, start, password) => {
      const proxy = await startProxy(cluster.port, start === 'https://' ? serving : undefined)
      configure({ ...certificateOf(alice), token: SECRET }, far)
      vi.stubEnv(variable, start + proxy.address)
      expect(await who()).toEqual({ ...AS_SECRET, certificate: 'alice' })
      expect(proxy.asked.at(-1)).toBe(`cluster.test:6443${password}`)
    })

    test('uses HTTP_PROXY for a plain server', async () => {
      const proxy = await startProxy(cluster.port)
      configure({}, { server: 'http://cluster.test:8080' })
      vi.stubEnv('HTTP_PROXY', proxy.address)
      await who()
      expect(proxy.asked).toContain('http://cluster.test:8080/who')
    })

    test('prefers proxy-url to the environment, and lets SOCKS look the name up', async () => {
      const [socks, other] = [await startSocksProxy(cluster.port), await startProxy(cluster.port)]
      configure({ token: SECRET }, { ...far, 'proxy-url': `socks5://${socks.address}` })
      vi.stubEnv('HTTPS_PROXY', other.address).stubEnv('NO_PROXY', '*')
      expect(await who()).toEqual(AS_SECRET)
      expect([socks.asked.at(-1), other.asked]).toEqual(['cluster.test', []])
    })

    test.each([
      ['127.0.0.1', '', false],
      ['0.0.0.0', '', true],
      ['0.0.0.0', 'example.org, 0.0.0.0/8', false],
      ['0.0.0.0', '0.0.0.0:1', true],
    ])('for %s with no_proxy=%j, uses the proxy: %s', async (host, exceptions, isProxied) => {
      const proxy = await startProxy(cluster.port)
      configure({ token: SECRET }, { server: `https://${host}:${cluster.port}` })
      vi.stubEnv('HTTPS_PROXY', proxy.address).stubEnv('no_proxy', exceptions)
      expect(await who()).toEqual(AS_SECRET)
      expect(proxy.asked.length > 0).toBe(isProxied)
    })

    test("checks the server's name through the tunnel, and does not show the proxy's password", async () => {
      const proxy = await startProxy(cluster.port)
      configure(
        { token: SECRET },
        { server: 'https://other.test', 'proxy-url': `http://me:${SECRET}@${proxy.address}` },
      )
      await expectFailure(`cannot reach https://other.test (by the proxy http://${proxy.address})`)
      expect(cluster.paths).toEqual([])
    })
  })

  describe('and a busy server:', () => {
    const soon = { 'retry-after': '0' }
    beforeEach(() => void configure({ token: SECRET }))

    test.each([
      ['ten 429s', Array(10).fill(refuse(429, soon))],
      ['a 503 that says when', [refuse(503, soon)]],
      ['a dropped connection', [(request) => request.destroy()]],
    ])('tries again after %s', async (_, interruptions) => {
      cluster.interruptions.push(...interruptions)
      expect(await who()).toEqual(AS_SECRET)
      expect(cluster.paths).toHaveLength(interruptions.length + 1)
    })

    test.each([
      ['eleven 429s', Array(11).fill(refuse(429, soon)), 'not now'],
      ['a 429 that does not say when', [refuse(429)], 'not now'],
      ['a 403, whatever it says', [refuse(403, soon)], 'not now'],
      ['a 401 that quotes the token', [refuse(401, {}, `bad: ${SECRET}`)], 'refused the credentials of the user "u"'],
    ])('gives up after %s', async (_, interruptions, message) => {
      cluster.interruptions.push(...interruptions)
      await expectFailure(message)
      expect(cluster.paths).toHaveLength(interruptions.length)
    })
  })

  describe('and the oidc provider:', () => {
    async function configureIssuer(idToken, answer) {
      const server = createServer(serving, async (request, response) => {
        response.setHeader('content-type', 'application/json')
        if (request.method === 'GET') return response.end(JSON.stringify({ token_endpoint: `${issuer}/token` }))
        const form = new URLSearchParams(await text(request))
        const isRight = form.get('refresh_token') === 'first' && form.get('client_secret') === SECRET
        response
          .writeHead(isRight && answer ? 200 : 400)
          .end(JSON.stringify(isRight && answer ? answer : { error: SECRET }))
      })
      const issuer = `https://127.0.0.1:${await listen(server)}`
      const config = {
        'idp-issuer-url': issuer,
        'idp-certificate-authority-data': btoa(authority.ca),
        'client-id': 'me',
        'client-secret': SECRET,
        'id-token': idToken,
        'refresh-token': 'first',
      }
      return configure({ 'auth-provider': { name: 'oidc', config } })
    }

    test('sends an id-token that is in date', async () => {
      const token = jwt(3600)
      await configureIssuer(token, undefined)
      expect(await who()).toEqual({ authorization: `Bearer ${token}` })
    })

    test('renews one that is not, and saves both new tokens', async () => {
      const token = jwt(3600)
      const file = await configureIssuer(jwt(-60), { access_token: 'a', id_token: token, refresh_token: 'second' })
      const expected = parse(readFileSync(file, 'utf8'))
      Object.assign(expected.users[0].user['auth-provider'].config, { 'id-token': token, 'refresh-token': 'second' })
      expect(await who()).toEqual({ authorization: `Bearer ${token}` })
      expect(parse(readFileSync(file, 'utf8'))).toMatchObject(expected)
      expect(existsSync(`${file}.lock`)).toBe(false)
    })

    test('sends nothing while the file is locked', async () => {
      await configureIssuer(jwt(-60), { access_token: 'a', id_token: jwt(3600) })
      write('config.lock', '')
      await expectFailure('config.lock exists')
      expect(cluster.paths).toEqual([])
    })

    test('sends nothing when the issuer refuses', async () => {
      await configureIssuer(jwt(-60), undefined)
      await expectFailure('cannot renew the id-token')
      expect(cluster.paths).toEqual([])
    })
  })
})

// `render` runs from a bundle, which finds the proxy libraries in a way of its own.
test.each([
  ['http', startProxy],
  ['socks5', startSocksProxy],
])('render --kube-context goes through a %s proxy, and prints no token', async (scheme, start) => {
  configure({ tokenFile: write('token', SECRET) }, { server: 'https://cluster.test' })
  vi.stubEnv('HTTPS_PROXY', `${scheme}://${(await start(cluster.port)).address}`)
  const quoteToken = (request, response) => refuse(401, {}, `bad ${request.headers.authorization}`)(request, response)
  cluster.interruptions.push(...Array(9).fill(quoteToken))
  const args = ['render', 'team-a/net', 'examples/aws-network/composition.yaml', '--kube-context', 'x']
  const { stderr } = await runIn(ROOT, process.execPath, 'packages/cli/bin/crossweave.js', ...args).catch((it) => it)
  expect(stderr).toMatch(/^error: .*refused the credentials of the user "u" in .*: bad Bearer \[redacted\]\n$/)
})

describe('a connection that lasts', () => {
  const ask = (connection) => connection.send('GET', '/who')

  test("follows a pod's token as it is replaced, and uses no proxy", async () => {
    const proxy = await startProxy(cluster.port)
    vi.stubEnv('KUBERNETES_SERVICE_HOST', '0.0.0.0').stubEnv('KUBERNETES_SERVICE_PORT', String(cluster.port))
    vi.stubEnv('HTTPS_PROXY', proxy.address)
    write('ca.crt', authority.ca)
    write('namespace', 'crossplane-system')
    const connection = await connectTo(ownCluster(folder))
    for (const token of ['first', 'second']) {
      write('token', token)
      expect(await ask(connection)).toEqual({ authorization: `Bearer ${token}` })
    }
    rmSync(join(folder, 'token'))
    expect(await ask(connection)).toEqual({ authorization: 'Bearer second' })
    expect([connection.namespace, proxy.asked]).toEqual(['crossplane-system', []])
  })

  test('runs a plugin once for many calls, and again after a 401', async () => {
    configure(plugin(credential({ token: 'first' })))
    const connection = await openConnection()
    await Promise.all([ask(connection), ask(connection)])
    write('bin/output', credential({ token: 'second' }))
    expect(await ask(connection)).toEqual({ authorization: 'Bearer first' })
    cluster.interruptions.push(refuse(401))
    await expect(ask(connection)).rejects.toMatchObject({ code: 401 })
    expect(await ask(connection)).toEqual({ authorization: 'Bearer second' })
    expect(pluginCalls()).toHaveLength(2)
  })

  test.each([false, true])(
    "stops using a plugin's certificate when it expires; through a proxy: %s",
    async (isProxied) => {
      const until = ({ cert, key }, expirationTimestamp) =>
        credential({ clientCertificateData: cert, clientKeyData: key, expirationTimestamp })
      const proxy = isProxied ? `http://${(await startProxy(cluster.port)).address}` : undefined
      configure(plugin(until(alice, '2001-01-01T00:00:00Z')), { 'proxy-url': proxy })
      const connection = await openConnection()
      expect(await ask(connection)).toEqual({ certificate: 'alice' })
      write('bin/output', until(bob, '2999-01-01T00:00:00+02:00'))
      expect([await ask(connection), await ask(connection)]).toEqual([{ certificate: 'bob' }, { certificate: 'bob' }])
      expect(pluginCalls()).toHaveLength(2)
    },
  )

  test("keeps the server's path, repeats a throttled write, and never one that may have landed", async () => {
    configure({ token: SECRET }, { server: `https://127.0.0.1:${cluster.port}/k8s/c-1/` })
    const connection = await openConnection()
    const echo = (request, response) => request.pipe(response)
    cluster.interruptions.push(refuse(429, { 'retry-after': '0' }), echo, (request) => request.destroy())
    expect(await connection.send('POST', '/things', { name: 'ü' })).toEqual({ name: 'ü' })
    await expect(connection.send('POST', '/things', {})).rejects.toThrow('cannot reach')
    expect(cluster.paths).toEqual(Array(3).fill('/k8s/c-1/things'))
  })

  test('answers while many watches are open, and reports one that is cut off', async () => {
    configure({ token: SECRET })
    const connection = await openConnection()
    const responses = []
    const begin = (_, response) => responses.push(response) && response.write('{"type":"ADDED"}\n')
    cluster.interruptions.push(...Array(20).fill(begin))
    const watches = Array.from({ length: 20 }, () => connection.watch('/things?watch=true')[Symbol.asyncIterator]())
    for (const watch of watches) expect((await watch.next()).value).toEqual({ type: 'ADDED' })
    expect(await ask(connection)).toEqual(AS_SECRET)
    responses.shift().destroy()
    await expect(watches.shift().next()).rejects.toThrow('cannot reach')
    for (const response of responses) response.end()
    for (const watch of watches) expect((await watch.next()).done).toBe(true)
  })
})
