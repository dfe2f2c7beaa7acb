import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { create } from 'tar'
import { eventually } from '../../support/eventually.ts'
import type { Kube } from '../../support/kube.ts'
import { findProgram, run } from '../../support/programs.js'

export const REGISTRY = 'registry.example.com/platform'
export const BASE_REPOSITORY = 'gcr.io/distroless/nodejs24-debian13'

export const packageOf = (kind: string, name: string) => ({
  apiVersion: 'pkg.crossplane.io/v1',
  kind,
  metadata: { name },
})

/** Has Crossplane's package manager install a package, and waits until that very version is healthy. */
export async function installPackage(kube: Kube, kind: string, name: string, reference: string): Promise<void> {
  await kube.apply({ ...packageOf(kind, name), spec: { package: reference } })
  await untilHealthy(kube, kind, name)
}

export async function untilHealthy(kube: Kube, kind: string, name: string): Promise<void> {
  await eventually(async () => {
    const { spec, status } = await kube.get(packageOf(kind, name))
    const revision = status?.currentRevision && (await kube.get(packageOf(`${kind}Revision`, status.currentRevision)))
    const conditions = [status, revision?.status].flatMap((each) => each?.conditions ?? [{}])
    if (status?.currentIdentifier !== spec.package || conditions.some((each) => each.status !== 'True')) {
      throw new Error(`the ${kind} ${name} is not healthy: ${JSON.stringify(conditions)}`)
    }
  }, 300_000)
}

/**
 * Installs somebody else's Provider or Function: a package with these CRDs, whose pod does nothing. That is how a
 * provider's kinds get into a cluster, and how Crossplane gets the right to compose them.
 */
export async function installStandIn(kube: Kube, kind: string, name: string, crds: object[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'package-'))
  const meta = { apiVersion: 'meta.pkg.crossplane.io/v1', kind, metadata: { name } }
  writeFileSync(join(folder, 'package.yaml'), [meta, ...crds].map((each) => JSON.stringify(each)).join('\n---\n'))
  writeFileSync(join(folder, 'idle.js'), "process.on('SIGTERM', () => process.exit()); setInterval(() => {}, 1e9)")
  const layer = join(folder, 'layer.tar')
  await create({ file: layer, cwd: folder, portable: true }, ['package.yaml', 'idle.js'])
  const reference = `registry.example.com/others/${name}:v1.0.0`
  const base = `${BASE_REPOSITORY}:linux-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const changes = [`--append=${layer}`, '--cmd=/idle.js', `--tag=${reference}`]
  await run(findProgram('crane'), 'mutate', base, ...changes)
  await installPackage(kube, kind, name, reference)
}

/** Installs a provider of these kinds, and waits until Crossplane may compose them. */
export async function installProvider(kube: Kube, name: string, crds): Promise<void> {
  await installStandIn(kube, 'Provider', name, crds)
  for (const { spec } of crds) await untilCrossplaneMayCreate(kube, spec)
}

/** The RBAC manager grants a kind to Crossplane a moment after the kind is served. */
export async function untilCrossplaneMayCreate(kube: Kube, { group, names, versions }): Promise<void> {
  const user = 'system:serviceaccount:crossplane-system:crossplane'
  const spec = { user, resourceAttributes: { group, resource: names.plural, verb: 'create' } }
  await eventually(async () => {
    await kube.list({ apiVersion: `${group}/${versions[0].name}`, kind: names.kind })
    const { status } = await kube.send('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })
    if (!status.allowed) throw new Error(`Crossplane may not create ${names.plural}.${group}`)
  })
}
