import type { JsonObject } from '@crossweave/proto'
import { conditionsOf } from './conditions.ts'

/** Whether an XR or a claim is Ready. */
export function saysReady(object: JsonObject): boolean {
  return conditionsOf(object).some(({ type, status }) => type === 'Ready' && status === 'True')
}
