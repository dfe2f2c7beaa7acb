import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, textAt } from '@crossweave/resource'
import { functionNamedBy, INPUT_TYPES } from '../our-functions.ts'
import { fileReference, scriptStepsOf, sharedModuleOf, stepsOf } from '../steps.ts'
import { isExternal } from './imports.ts'

const IMPORTS_FS = /\bfrom\s*["'](node:)?fs(\/promises)?["']/
/** Kubernetes reads a schema's bounds as floats, and a function gets every number of its input as one. */
const HOLDS_FLOATS = new Set(['minimum', 'maximum', 'input'])

/** Fails for what would not work in a cluster as it does here, and gives a warning for what may not. */
export function checkBundled(bundled: JsonObject, manifest: Manifest): string[] {
  const [rounded] = roundedIntegers(bundled, [])
  if (rounded) {
    const reason = `this integer is past ${Number.MAX_SAFE_INTEGER}, and would lose its last digits`
    throw new InputError(reason, manifest.placeOf(rounded))
  }
  for (const step of stepsOf(bundled)) {
    const namesFile = fileReference(textAt(step.input, ['composite']) ?? '')
    if (!namesFile || functionNamedBy(step) !== 'script') continue
    const { apiVersion, kind } = INPUT_TYPES.script
    const reason = `this script's file is bundled only from an input with apiVersion ${apiVersion} and kind ${kind}`
    throw new InputError(reason, manifest.placeOf([...step.path, 'input']))
  }
  return scriptStepsOf(bundled).flatMap(({ composite, compositePath }) => {
    const warning = warningFor(composite.trim(), manifest)
    return warning ? [`${formatPlace(manifest.placeOf(compositePath))}: ${warning}`] : []
  })
}

function warningFor(composite: string, manifest: Manifest): string | undefined {
  if (IMPORTS_FS.test(composite)) {
    return "this script uses node:fs, and the function has none of this folder's files: import them to bundle them"
  }
  const module = sharedModuleOf(composite)
  if (!module || isExternal(module, manifest) || !existsSync(join(dirname(manifest.file), module))) return undefined
  return `${module} is left for the function to find among its shared modules. To bundle the file, write ./${composite}`
}

function* roundedIntegers(value: JsonValue | undefined, path: FieldPath): Generator<FieldPath> {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= 2 ** 63) yield path
  if (typeof value !== 'object' || value === null) return
  for (const [key, member] of Object.entries(value)) {
    if (!HOLDS_FLOATS.has(key)) yield* roundedIntegers(member, [...path, Array.isArray(value) ? Number(key) : key])
  }
}
