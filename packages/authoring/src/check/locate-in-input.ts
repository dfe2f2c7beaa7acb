import type { Manifest, Place } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, getField, listAt, textAt } from '@crossweave/resource'
import { stepsOf } from '../steps.ts'

/** Where patches or a template write a field of a resource, or of the XR when there is no key. */
export function placeInInputs(manifest: Manifest, key: string | undefined, path: FieldPath): Place | undefined {
  const inputs: FieldPath[] = [['spec'], ...stepsOf(manifest.value).map((step) => [...step.path, 'input'])]
  for (const input of inputs.toReversed()) {
    const place =
      inPatches(manifest, input, key, path) ?? inTemplate(manifest, [...input, 'inline', 'template'], key, path)
    if (place) return place
  }
  return undefined
}

function inPatches(manifest: Manifest, input: FieldPath, key: string | undefined, path: FieldPath): Place | undefined {
  const field = formatFieldPath(path)
  const writes = (patch: JsonValue) => {
    const to = textAt(patch, ['toFieldPath']) ?? textAt(patch, ['fromFieldPath'])
    return to !== undefined && (`${field}.`.startsWith(`${to}.`) || to.startsWith(`${field}.`))
  }
  for (const [index, resource] of listAt(manifest.value, [...input, 'resources']).entries()) {
    if (key !== undefined && textAt(resource, ['name']) !== key) continue
    const at = [...input, 'resources', index]
    const patch = listAt(resource, ['patches']).findLastIndex(writes)
    if (patch >= 0) return manifest.placeOf([...at, 'patches', patch])
    if (key === undefined) continue
    const isInBase = path.length > 0 && getField(resource, ['base', ...path]) !== undefined
    return isInBase ? manifest.placeOf([...at, 'base', ...path], 'key') : manifest.placeOf([...at, 'name'])
  }
  return undefined
}

function inTemplate(manifest: Manifest, at: FieldPath, key: string | undefined, path: FieldPath): Place | undefined {
  const lines = textAt(manifest.value, at)?.split('\n') ?? []
  const names = (line: string) =>
    /resource-name|ResourceNameAnnotation/.test(line) && line.split(/[^\w-]+/).includes(key ?? '')
  const named = key === undefined ? lines.findIndex((line) => /^status:/.test(line)) : lines.findIndex(names)
  if (named < 0) return undefined
  const start = lines.findLastIndex((line, index) => index < named && line.startsWith('---')) + 1
  const field = path.findLast((step) => typeof step === 'string')
  const written = lines.findIndex(
    (line, index) => index >= start && line.replace(/^[\s-]*/, '').startsWith(`${field}:`),
  )
  const index = written < 0 ? named : written
  return manifest.placeInString(at, index + 1, (lines[index]?.search(/\S/) ?? 0) + 1)
}
