import { fromBytes, fromJson, sprintf as goSprintf, TemplateError } from '@crossweave/go-text'
import { marshalJson } from '@crossweave/go-text/sprig'
import { Refusal } from '../refusal.ts'
import type { GoValue } from './value.ts'

/** Go's `fmt.Sprintf`. It never fails there, so any failure here is a limit of ours. */
export function sprintf(format: string, ...values: GoValue[]): string {
  try {
    return goSprintf(format, ...values)
  } catch (error) {
    if (error instanceof TemplateError) throw new Refusal(`the format ${JSON.stringify(format)} (${error.message})`)
    throw error
  }
}

/** The text that Go's `json.Marshal` gives: keys sorted, and HTML's special characters escaped. */
export function marshal(value: GoValue): string {
  return fromBytes(marshalJson(fromJson(value, 'float64')))
}
