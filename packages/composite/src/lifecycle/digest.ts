import { type JsonValue, toJson } from '@crossweave/proto'

export const ABSENT = 'absent'

/** The same for equal data, whatever the order of its keys. Live objects carry these, so the formula is fixed. */
export function digestOf(value: JsonValue | undefined): string {
  if (value === undefined) return ABSENT
  // Loaded on first use, so that a script's worker starts without it.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256')
  return hash
    .update(JSON.stringify(toJson(value)))
    .digest('hex')
    .slice(0, 16)
}
