import type { LoadedModule } from '@crossweave/compiler'
import { raw } from '@crossweave/tracking'
import { BaseComposite } from '../base-composite.ts'
import type { PassOptions } from '../options.ts'
import { StepError } from '../step-error.ts'

export function findClass(module: LoadedModule, script: PassOptions['script']): unknown {
  if ('source' in script) return onlyClass(module)
  if ('exportName' in script) return exportedClass(module, script.module, script.exportName)
  return classOfKind(module, script.kind, script.orDefault)
}

/** The composite of an inline script: its default export, or else its one class that no other extends. */
function onlyClass(module: LoadedModule): unknown {
  const exported = module.imported().namespace()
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

function exportedClass(module: LoadedModule, specifier: string, name: string): unknown {
  const exported = module.imported().namespace()
  if (!(name in exported)) throw new StepError(`Module "${specifier}" does not export ${name}`)
  if (!isComposite(exported[name]))
    throw new StepError(`${specifier}#${name} is not a class that extends BaseComposite`)
  return exported[name]
}

/**
 * A class that is run for the XRs of another, which was removed or misspelt, deletes their resources. So the only
 * fallback is a default export with no other class beside it.
 */
function classOfKind(module: LoadedModule, kind: string | undefined, orDefault: boolean): unknown {
  const exported = module.imported().namespace()
  if (kind !== undefined && isComposite(exported[kind])) return exported[kind]
  const names = Object.keys(exported).filter((name) => isComposite(exported[name]))
  const isAlone = names.length > 0 && names.every((name) => exported[name] === exported.default)
  if (orDefault && isAlone) return exported.default
  if (names.length === 0) throw new StepError('The function exports no class that extends BaseComposite')
  throw new StepError(
    `The function exports no class ${kind ?? 'for a step with no input'}, only ${names.sort().join(', ')}. ` +
      "The kind of the step's input names the class to run or, with no input, the composite resource's kind does",
  )
}

function isComposite(value: unknown): value is typeof BaseComposite {
  return typeof value === 'function' && value.prototype instanceof BaseComposite
}
