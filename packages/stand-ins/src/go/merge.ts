import { type MergeOptions, merge } from '@crossweave/go-text/patches'
import type { FieldPath } from '@crossweave/resource'
import { findValue, setValue } from './paved.ts'
import type { GoMap, GoValue } from './value.ts'

/** Writes a value at a path: in place of what is there or, with options, merged into it as Go's mergo does. */
export function mergeValue(object: GoMap, path: FieldPath | string, value: GoValue, options?: MergeOptions): void {
  const present = options && findValue(object, path)
  const merges = options && present !== undefined && present !== null && value !== null
  setValue(object, path, merges ? merge(present, value, options) : value)
}
