import type { JsonObject } from '@crossweave/proto'
import { CONNECTION_SECRET_TYPE, getField, metadataOf } from '@crossweave/resource'
import { located } from '../errors.ts'
import { marshal } from '../go/format.ts'
import { getValue } from '../go/paved.ts'
import { type GoMap, isMap } from '../go/value.ts'
import { needOneOf } from '../input.ts'
import { Refusal } from '../refusal.ts'
import type { Patch, Template } from './input.ts'
import { applyPatch, describePatch, isCombine, typeOfPatch } from './patches.ts'
import { validateCombine } from './validate.ts'

type Details = ReadonlyMap<string, Uint8Array>

export interface SecretReference {
  name?: string | null | undefined
  namespace?: string | null | undefined
  patches?: Patch[] | null | undefined
}

/** The XR's connection details that one resource gives. One whose source is missing is left out. */
export function extractDetails(live: GoMap, own: Details | undefined, { connectionDetails }: Template): Details {
  return new Map(
    connectionDetails?.flatMap(({ name, type, value, fromConnectionSecretKey, fromFieldPath }) => {
      const bytes =
        type === 'FromConnectionSecretKey'
          ? own?.get(fromConnectionSecretKey ?? '')
          : type === 'FromValue'
            ? Buffer.from(value ?? '')
            : bytesAt(live, fromFieldPath ?? '')
      return bytes ? [[name ?? '', bytes] as const] : []
    }),
  )
}

/** A modern XR publishes no connection details, so the function composes a Secret with them. */
export function connectionSecret(xr: JsonObject, details: Details, given: SecretReference): JsonObject {
  const { name, namespace } = secretReference(xr, given)
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    ...((name || namespace) && { metadata: { ...(name && { name }), ...(namespace && { namespace }) } }),
    type: CONNECTION_SECRET_TYPE,
    data: Object.fromEntries([...details].map(([key, bytes]) => [key, Buffer.from(bytes).toString('base64')])),
  }
}

function secretReference(xr: JsonObject, given: SecretReference): { name: string; namespace: string } {
  const own = getField(xr, 'spec.writeConnectionSecretToRef')
  const fallback = { name: `${metadataOf(xr).name}-connection`, namespace: metadataOf(xr).namespace }
  const base = isMap(own) ? own : given.name || given.namespace ? given : fallback
  const before = { name: String(base.name ?? ''), namespace: String(base.namespace ?? '') }
  const patched: GoMap = { apiVersion: 'v1', kind: 'SecretReference', ...before }
  for (const [index, patch] of (given.patches ?? []).entries()) {
    const at = ['writeConnectionSecretToRef', 'patches', index]
    needOneOf(typeOfPatch(patch), ['FromCompositeFieldPath', 'CombineFromComposite'], [...at, 'type'])
    if (isCombine(patch)) validateCombine(patch, at)
    try {
      applyPatch(patch, xr, patched, 'function')
    } catch (error) {
      // Here an optional copy may fail in any way, and a combination in none.
      const isOptional = !isCombine(patch) && (patch.policy?.fromFieldPath ?? 'Optional') === 'Optional'
      if (isOptional && !(error instanceof Refusal)) continue
      throw located(`cannot apply the connection secret's ${describePatch(patch, index)}`, error)
    }
  }
  const textAt = (field: 'name' | 'namespace') => (typeof patched[field] === 'string' ? patched[field] : before[field])
  return { name: textAt('name'), namespace: textAt('namespace') }
}

function bytesAt(live: GoMap, path: string): Uint8Array | undefined {
  try {
    const value = getValue(live, path)
    return Buffer.from(typeof value === 'string' ? value : marshal(value))
  } catch {
    return undefined
  }
}
