import { isDeepStrictEqual } from 'node:util'
import { type GoMap, type GoValue, isMap, typeOf } from './value.ts'

export interface MergeOptions {
  /** What is there wins, unless it is empty, zero or false. */
  keepMapValues?: boolean | null | undefined
  appendSlice?: boolean | null | undefined
}

/** What Go's mergo makes of two values, as Crossplane calls it. It may change `present`. */
export function merge(present: GoValue, value: GoValue, options: MergeOptions): GoValue {
  let added = value
  if (options.appendSlice && Array.isArray(present) && Array.isArray(value)) {
    // Only the outermost list is spared repeats. Go leaves a nil slice where there is nothing at all.
    added = value.filter((item) => !present.some((each) => isDeepStrictEqual(each, item)))
    if (present.length + added.length === 0) return null
  }
  const holder = { value: present }
  mergeMaps(holder, { value: added }, options)
  return holder.value
}

function mergeMaps(target: GoMap, source: GoMap, options: MergeOptions): void {
  const overwrites = !options.keepMapValues
  for (const [key, value] of Object.entries(source)) {
    const present = Object.hasOwn(target, key) ? (target[key] as GoValue) : null
    const write = (merged: GoValue) =>
      Object.defineProperty(target, key, { value: merged, enumerable: true, writable: true, configurable: true })
    if (isMap(value) && isMap(present)) mergeMaps(present, value, options)
    if (isMap(value) && isMap(present) && !isEmpty(present)) continue
    if (Array.isArray(value) && options.appendSlice && present !== null) {
      if (!Array.isArray(present)) throw new Error(`cannot append a list to a value of type ${typeOf(present)}`)
      write([...present, ...value])
    } else if (overwrites || (value !== null && isEmpty(present))) {
      write(value)
    }
  }
}

function isEmpty(value: GoValue): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0)
}
