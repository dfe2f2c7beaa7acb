import type { LoadedModule } from '@crossweave/compiler'
import { raw } from '@crossweave/tracking'
import { BaseComposite } from '../base-composite.ts'

/** A fault of the step as a whole, which has no line to point at. */
export class StepError extends Error {}

/** The composite of an inline script: its default export, or else its one class that no other extends. */
export function onlyClass(module: LoadedModule): unknown {
  const exported = module.namespace()
  if (isComposite(exported.default)) return exported.default
  const classes = [...new Set([...Object.values(exported), ...module.classes.map(raw)])].filter(isComposite)
  const leaves = classes.filter((type) => !classes.some((other) => other.prototype instanceof type))
  if (leaves.length === 1) return leaves[0]
  if (leaves.length === 0) throw new StepError('The script has no class that extends BaseComposite')
  const names = leaves.map(({ name }) => name).join(', ')
  throw new StepError(
    `The script has several classes that extend BaseComposite (${names}): make one the default export`,
  )
}

export function exportedClass(module: LoadedModule, specifier: string, name: string): unknown {
  const exported = module.namespace()
  if (!(name in exported)) throw new StepError(`Module "${specifier}" does not export ${name}`)
  if (!isComposite(exported[name]))
    throw new StepError(`${specifier}#${name} is not a class that extends BaseComposite`)
  return exported[name]
}

function isComposite(value: unknown): value is typeof BaseComposite {
  return typeof value === 'function' && value.prototype instanceof BaseComposite
}
