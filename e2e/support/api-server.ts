import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createAuthority, writeIdentity } from './certificates.ts'
import { type Daemon, freePorts, isListening, startDaemon } from './daemon.ts'
import { Kube, type KubeAccess } from './kube.ts'
import { findProgram, missingPrograms } from './programs.js'

export interface ApiServer {
  /** The path of a kubeconfig with two contexts: `admin`, the current one, and `user`. */
  kubeconfig: string
  access: KubeAccess
  /** A client that acts as the administrator. */
  kube: Kube
  /** A scratch folder with the logs, which `stop` removes. */
  folder: string
  /** A folder with the API server's `ca.crt`, `tls.crt` and `tls.key`. */
  certificates: string
  stop(): Promise<void>
}

/** Why no API server can be started here, or `undefined` if one can. */
export const apiServerMissing: string | undefined = missingPrograms('etcd', 'kube-apiserver')

/**
 * Starts etcd and kube-apiserver, on loopback unless pods must reach it. The context `user` may do nothing until RBAC
 * grants the user `user` more.
 */
export async function startApiServer({ host = '127.0.0.1', hasControllers = false } = {}): Promise<ApiServer> {
  if (apiServerMissing) throw new Error(apiServerMissing)
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-cluster-'))
  const authority = await createAuthority()
  const certificates = writeIdentity(
    join(folder, 'certificates'),
    await authority.server({ subject: 'CN=kube-apiserver', hosts: ['localhost', host] }),
  )
  const [clientPort, peerPort, port] = await freePorts(3)
  const tokens = { admin: randomUUID(), user: randomUUID() }
  const access = { url: `https://${host}:${port}`, token: tokens.admin, caFile: join(certificates, 'ca.crt') }
  const kubeconfig = join(folder, 'kubeconfig')
  writeFileSync(kubeconfig, JSON.stringify(kubeconfigFor(access, tokens)))
  writeFileSync(join(folder, 'tokens.csv'), `${tokens.admin},admin,admin,system:masters\n${tokens.user},user,user\n`)

  const kube = new Kube(access)
  const daemons: Daemon[] = []
  const start = (name: string, flags: string[]) => {
    daemons.push(startDaemon(findProgram(name), flags, { log: join(folder, `${name}.log`) }))
    return daemons.at(-1)
  }
  const stop = async () => {
    kube.close()
    await Promise.all(daemons.map((daemon) => daemon.kill()))
    rmSync(folder, { recursive: true, force: true })
  }

  try {
    const [etcdUrl, peerUrl] = [clientPort, peerPort].map((each) => `http://127.0.0.1:${each}`)
    await start('etcd', [
      `--data-dir=${join(folder, 'etcd')}`,
      `--listen-client-urls=${etcdUrl}`,
      `--advertise-client-urls=${etcdUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
      '--unsafe-no-fsync',
    ]).until(() => isListening(clientPort))

    await start('kube-apiserver', [
      `--etcd-servers=${etcdUrl}`,
      `--bind-address=${host}`,
      `--advertise-address=${host}`,
      `--secure-port=${port}`,
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.0.0.0/24',
      `--tls-cert-file=${join(certificates, 'tls.crt')}`,
      `--tls-private-key-file=${join(certificates, 'tls.key')}`,
      `--token-auth-file=${join(folder, 'tokens.csv')}`,
      '--authorization-mode=RBAC',
      '--service-account-issuer=https://127.0.0.1',
      `--service-account-key-file=${join(certificates, 'tls.crt')}`,
      `--service-account-signing-key-file=${join(certificates, 'tls.key')}`,
      // There is no kube-proxy, so webhooks are called at their pods' addresses.
      '--enable-aggregator-routing',
      // The plugin refuses every pod until a controller has made its service account.
      ...(hasControllers ? [] : ['--disable-admission-plugins=ServiceAccount']),
    ]).until(async () => (await kube.send('GET', '/readyz')) && kube.send('GET', '/api/v1/namespaces/default'))
  } catch (error) {
    await stop()
    throw error
  }
  return { kubeconfig, access, kube, folder, certificates, stop }
}

function kubeconfigFor({ url, caFile }: KubeAccess, tokens: Record<string, string>) {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'local', cluster: { server: url, 'certificate-authority': caFile } }],
    users: Object.entries(tokens).map(([name, token]) => ({ name, user: { token } })),
    contexts: Object.keys(tokens).map((name) => ({ name, context: { cluster: 'local', user: name } })),
    'current-context': 'admin',
  }
}
