import { isDeepStrictEqual } from 'node:util'

// Server-side apply, for kinds whose maps are granular and whose lists are atomic. `owners` has each manager's leaves.

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value)
const valueAt = (object, path) => path.reduce((value, step) => value?.[step], object)

function leavesOf(value, path = []) {
  if (!isMap(value)) return [JSON.stringify(path)]
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]))
}

function setAt(object, [step, ...rest], value) {
  if (rest.length > 0) object[step] ??= {}
  if (rest.length > 0) setAt(object[step], rest, value)
  else if (value === undefined) delete object[step]
  else object[step] = structuredClone(value)
}

/** Forced, as Crossplane's is: a field that gets another value is taken from its other owners. */
export function applyAs({ object, owners }, manager, applied) {
  const leaves = new Set(leavesOf(applied))
  const others = [...owners].filter(([name]) => name !== manager).map(([, set]) => set)
  for (const leaf of owners.get(manager) ?? []) {
    if (!leaves.has(leaf) && !others.some((set) => set.has(leaf))) setAt(object, JSON.parse(leaf), undefined)
  }
  for (const leaf of leaves) {
    const path = JSON.parse(leaf)
    if (!isDeepStrictEqual(valueAt(object, path), valueAt(applied, path))) for (const set of others) set.delete(leaf)
    setAt(object, path, valueAt(applied, path))
  }
  owners.set(manager, leaves)
}

export function updateAs({ object, owners }, manager, path, value) {
  const index = path.findIndex((step) => typeof step === 'number')
  const leaf = JSON.stringify(index < 0 ? path : path.slice(0, index))
  setAt(object, path, value)
  for (const set of owners.values()) set.delete(leaf)
  if (value !== undefined || index >= 0) owners.set(manager, new Set(owners.get(manager)).add(leaf))
}

export function managedFieldsOf(owners) {
  return [...owners].map(([manager, leaves]) => {
    const fieldsV1 = {}
    for (const leaf of leaves) {
      const path = JSON.parse(leaf)
      const isIdentity = /^(apiVersion|kind|metadata,name|metadata,namespace)$/.test(path.join())
      if (!isIdentity)
        setAt(
          fieldsV1,
          path.map((step) => `f:${step}`),
          {},
        )
    }
    return { manager, fieldsV1 }
  })
}
