import { readFileSync } from 'node:fs'
import { parseAllDocuments } from 'yaml'

/** The memory limit and flags that a function's manifest in deploy/ gives it. */
export function deployedContainer(name: string): { memoryMiB: number; args: string[] } {
  const manifest = readFileSync(new URL(`../../deploy/${name}.yaml`, import.meta.url), 'utf8')
  const config = parseAllDocuments(manifest)
    .map((document) => document.toJS())
    .find(({ kind }) => kind === 'DeploymentRuntimeConfig')
  const [{ resources, args = [] }] = config.spec.deploymentTemplate.spec.template.spec.containers
  const [, amount, unit] = /^(\d+)([MG])i$/.exec(resources.limits.memory) ?? []
  return { memoryMiB: Number(amount) * (unit === 'G' ? 1024 : 1), args }
}
