import { isObject } from './json.ts'

/** Orders text by code unit, so that no locale changes the output. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

/** Orders the entries of a map or an object. */
export function byKey([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number {
  return compare(a, b)
}

/** For `JSON.stringify`, so that equal objects give equal text. */
export function sortingKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(byKey)) : value
}
