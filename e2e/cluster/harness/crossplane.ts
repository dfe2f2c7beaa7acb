import { copyFileSync, cpSync, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram, missingPrograms, run } from '../../support/programs.js'
import type { Image } from '../kubelet/images.ts'

export const SYSTEM = 'crossplane-system'
const IMAGE = { repository: 'registry.example.com/crossplane', tag: 'local' }

const source = (path: string) => join(process.env.CROSSPLANE_SOURCE, path)

/** Why Crossplane cannot be installed here, or `undefined` if it can. */
export function crossplaneMissing(): string | undefined {
  if (!process.env.CROSSPLANE_SOURCE) return "CROSSPLANE_SOURCE is not set to a checkout of Crossplane's source"
  if (!existsSync(source('cluster/charts'))) throw new Error(`CROSSPLANE_SOURCE has no ${source('cluster/charts')}`)
  return missingPrograms('crossplane-core', 'helm')
}

/** Lays out the files that the chart expects of Crossplane's image, for the node to have them without a pull. */
export function crossplaneImage(root: string): Record<string, Image> {
  mkdirSync(root)
  copyFileSync(findProgram('crossplane-core'), join(root, 'crossplane'))
  for (const name of ['crds', 'webhookconfigurations']) {
    cpSync(source(`cluster/${name}`), join(root, name), { recursive: true })
  }
  return {
    [`${IMAGE.repository}:${IMAGE.tag}`]: { layers: [root], config: { Entrypoint: ['/crossplane'], User: '65532' } },
  }
}

/**
 * Installs or upgrades Crossplane with its own Helm chart, so that it issues its own certificates and has only its own
 * roles. Beyond the chart's defaults it trusts the registry's CA, logs every reconcile, and runs Operations.
 */
export async function installCrossplane(extraFlags: string[] = []): Promise<void> {
  const flags = ['--debug', ...(hostFeatures().v2 ? ['--enable-operations'] : []), ...extraFlags]
  const values = { image: IMAGE, args: flags, registryCaBundleConfig: { name: 'registry-ca', key: 'ca.crt' } }
  await run(
    findProgram('helm'),
    ...['upgrade', '--install', 'crossplane', source('cluster/charts/crossplane'), `--namespace=${SYSTEM}`],
    ...Object.entries(values).map(([key, value]) => `--set-json=${key}=${JSON.stringify(value)}`),
  )
  await Promise.all(['crossplane', 'crossplane-rbac-manager'].map(untilRolledOut))
}

export const untilRolledOut = (deployment: string) =>
  run(findProgram('kubectl'), 'rollout', 'status', `deployment/${deployment}`, `--namespace=${SYSTEM}`, '--timeout=5m')

/** What differs between versions, read off the source. */
export function hostFeatures() {
  const has = (path: string) => existsSync(source(path))
  return {
    /** Crossplane v1 has only legacy XRs. */
    v2: has('cluster/crds/ops.crossplane.io_operations.yaml'),
    hasBreaker: has('internal/circuit'),
    /** Whether a request proves that its host is not v1. */
    advertises: has('internal/xfn/required_schemas.go'),
    renders: has('internal/render'),
  }
}
