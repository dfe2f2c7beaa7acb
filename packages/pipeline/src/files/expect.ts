import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, getField, type KubeObject } from '@crossweave/resource'
import { isObject } from '../json.ts'
import { InputError } from './input-error.ts'
import type { Manifest } from './manifest.ts'

interface Shapes {
  text: string
  'a map': JsonObject
  'a list': JsonValue[]
}

/** A field that may be left out, but if present must have this shape. */
export function optional<S extends keyof Shapes>(manifest: Manifest, path: FieldPath, shape: S): Shapes[S] | undefined {
  const value = getField(manifest.value, path) ?? undefined
  if (value === undefined || shapeOf(value) === shape) return value as Shapes[S] | undefined
  const advice = shape === 'text' && typeof value !== 'object' ? '; put it in quotes' : ''
  const reason = `${formatFieldPath(path)} must be ${shape}, but it is ${shapeOf(value)}${advice}`
  throw new InputError(reason, manifest.placeOf(path))
}

export function required<S extends keyof Shapes>(manifest: Manifest, path: FieldPath, shape: S): Shapes[S] {
  const value = optional(manifest, path, shape)
  if (value) return value
  throw new InputError(`${formatFieldPath(path)} is missing`, manifest.placeOf(path))
}

/** A map whose values must all be text, as labels and annotations are. */
export function optionalTexts(manifest: Manifest, path: FieldPath): Record<string, string> | undefined {
  const map = optional(manifest, path, 'a map')
  return (
    map && Object.fromEntries(Object.keys(map).map((key) => [key, optional(manifest, [...path, key], 'text') ?? '']))
  )
}

/** The paths of a list's items, each of which must be a map. */
export function itemPaths(manifest: Manifest, path: FieldPath): FieldPath[] {
  const paths = (optional(manifest, path, 'a list') ?? []).map((_, index) => [...path, index])
  for (const item of paths) required(manifest, item, 'a map')
  return paths
}

/** A copy of the manifest's object, once it has all that identifies one. */
export function kubeObjectOf(manifest: Manifest): KubeObject {
  required(manifest, ['apiVersion'], 'text')
  const kind = required(manifest, ['kind'], 'text')
  if (!/^[A-Za-z][A-Za-z0-9-]*$/.test(kind)) {
    throw new InputError(`"${kind}" is not a kind, which has only letters and digits`, manifest.placeOf(['kind']))
  }
  const name = required(manifest, ['metadata', 'name'], 'text')
  // Only RBAC objects may be named so freely.
  if (/[^!-~]/.test(name) && !/Role(Binding)?$/.test(kind)) {
    const reason = `"${name}" is not a Kubernetes name, which has no spaces and only ASCII characters`
    throw new InputError(reason, manifest.placeOf(['metadata', 'name']))
  }
  optional(manifest, ['metadata', 'namespace'], 'text')
  optional(manifest, ['metadata', 'uid'], 'text')
  optionalTexts(manifest, ['metadata', 'labels'])
  optionalTexts(manifest, ['metadata', 'annotations'])
  itemPaths(manifest, ['metadata', 'ownerReferences'])
  return structuredClone(manifest.value) as KubeObject
}

function shapeOf(value: JsonValue): string {
  if (typeof value === 'string') return 'text'
  return Array.isArray(value) ? 'a list' : isObject(value) ? 'a map' : `a ${typeof value}`
}
