import { decodeRequest, encodeRequest, lazy, responseTo } from '@crossweave/proto'
import { expect, test } from 'vitest'
import { GRAPH_KEY, protect, withdrawUsages } from '../src/index.ts'

const KEY = 'subnet_Thing_vpc'
const edges = [{ by: 'subnet', of: { resource: 'vpc' }, fields: [] }]
const thing = (name, annotations) => ({ apiVersion: 'example.org/v1', kind: 'Thing', metadata: { name, annotations } })
const state = (objects) => ({
  resources: new Map(Object.entries(objects).map(([key, resource]) => [key, { resource }])),
})
const requestOf = (fields) => decodeRequest(encodeRequest(fields))
const desired = state({ vpc: thing('vpc'), subnet: thing('subnet') })

function protecting(observed, context = {}) {
  const request = requestOf({ tag: 'first', observed, desired, context })
  const response = responseTo(request)
  protect(request, response, { edges })
  return response
}

/** The Usage that is desired after one step has made it and the next has taken it back. */
function afterWithdrawal(live) {
  const observed = state(live)
  const first = protecting(observed)
  const request = requestOf({ tag: 'second', observed, desired: first.desired, context: first.context })
  const response = responseTo(request)
  withdrawUsages(request, response, ['subnet'])
  const entry = response.desired.resources.get(KEY)
  return entry && lazy(entry.resource).toJSON()
}

test('a Usage is taken back only once it would not replay a refused deletion', () => {
  const vpc = thing('vpc', { 'usage.crossplane.io/deletion-attempt-with-policy': 'Background' })
  const live = { vpc, subnet: thing('subnet') }
  const made = lazy(protecting(desired).desired.resources.get(KEY).resource).toJSON()
  const asLive = (usage) => ({ ...live, [KEY]: { ...usage, metadata: { name: 'usage' } } })
  const disarmed = afterWithdrawal(asLive(made))
  expect([made.spec.replayDeletion, disarmed.spec.replayDeletion]).toEqual([true, false])
  expect(afterWithdrawal(asLive(disarmed))).toBeUndefined()
})

test("a function of one's own makes no Usage for what an earlier step left unprotected", () => {
  expect(protecting(desired).desired.resources.has(KEY)).toBe(true)
  expect(protecting(desired, { [GRAPH_KEY]: { unprotected: ['subnet'] } }).desired.resources.has(KEY)).toBe(false)
})
