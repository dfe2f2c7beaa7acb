import { expect, test } from 'vitest'
import {
  decodeRequest,
  decodeResponse,
  encodeRequest,
  encodeResponse,
  fatalResponse,
  lazy,
  Ready,
  responseTo,
} from '../src/index.ts'
import { requestFromJson, responseToJson } from '../src/json.ts'
import { delimited, join } from './wire.ts'

const empty = () => responseTo(decodeRequest(encodeRequest({})))
const withResource = (...resource) => delimited(3, delimited(2, delimited(1, 'db'), delimited(2, ...resource)))

test('what a step does not read passes through as the bytes it came in', () => {
  const undecodable = Buffer.of(0xff, 0xfe, 0xfd)
  const request = decodeRequest(join(withResource(delimited(1, undecodable)), delimited(5, undecodable)))
  const { desired, context } = decodeResponse(encodeResponse(responseTo(request)))
  expect([desired.resources.get('db').resource.bytes, context.bytes]).toEqual([undecodable, undecodable])
})

test('fields of a later protocol reach the next step, even from a resource that was changed', () => {
  const [inResource, inState] = [delimited(9, 'new in Resource'), delimited(9, 'new in State')]
  const response = responseTo(decodeRequest(join(withResource(inResource), delimited(3, inState))))
  response.desired.resources.set('db', { ...response.desired.resources.get('db'), ready: Ready.TRUE })
  const bytes = Buffer.from(encodeResponse(response))
  expect([bytes.includes(inResource), bytes.includes(inState)]).toEqual([true, true])
  expect(responseToJson(bytes).desired).toEqual({ resources: { db: { ready: 'READY_TRUE' } } })
})

test('a Struct field that comes twice is merged', () => {
  const request = decodeRequest(join(delimited(5, lazy({ a: 1, b: 1 }).bytes), delimited(5, lazy({ b: 2 }).bytes)))
  expect(request.context.toJSON()).toEqual({ a: 1, b: 2 })
})

test('changing a response leaves its request as it was', () => {
  const request = decodeRequest(withResource())
  responseTo(request).desired.resources.delete('db')
  expect(() => request.desired.resources.get('db').connectionDetails.set('a', Buffer.of())).toThrow('cannot be changed')
  expect(responseToJson(fatalResponse(request, 'no'))).toEqual({
    meta: { ttl: '60s' },
    desired: { resources: { db: {} } },
    results: [{ severity: 'SEVERITY_FATAL', message: 'no' }],
  })
})

test('no requirements are sent as none, so that the host does not call again', () => {
  expect(responseToJson(empty())).not.toHaveProperty('requirements')
})

test('the order in which resources were added does not show in the bytes', () => {
  const bytesOf = (...keys) =>
    encodeResponse({ ...empty(), desired: { resources: new Map(keys.map((key) => [key, {}])) } })
  expect(bytesOf('b', 'a', 'c')).toEqual(bytesOf('c', 'b', 'a'))
})

test.each([
  [0, '0s'],
  [0.1, '0.100s'],
  [90.5, '90.500s'],
  [0.9999999999, '1s'],
  [2 ** 35, '34359738368s'],
])('a TTL of %d is %s', (ttlSeconds, ttl) => {
  expect(responseToJson({ ...empty(), ttlSeconds }).meta).toEqual({ ttl })
})

const desiring = (resource) => ({ desired: { resources: new Map([['db', resource]]) } })
const both = { apiVersion: 'v1', kind: 'Secret', matchName: 'a', matchLabels: {} }

test.each([
  [{ ttlSeconds: Number.NaN }, 'cannot write a TTL of NaN seconds'],
  [desiring({ resource: { spec: { size: 0 / 0 } } }), 'cannot write spec.size of resource "db": NaN is not'],
  [desiring({ resource: [] }), 'cannot write resource "db": a value of type Array is not an object'],
  [desiring({ ready: 'READY_TRUE' }), 'cannot write READY_TRUE as an integer'],
  [desiring({ connectionDetails: new Map([['password', 'secret']]) }), 'cannot write a value of type string as bytes'],
  [{ desired: { resources: { db: {} } } }, 'cannot write a plain object where the protocol has a Map'],
  [{ results: [{ severity: 1, message: 5 }] }, 'cannot write a value of type number as a string'],
  [{ requirements: { ...empty().requirements, resources: new Map([['s', both]]) } }, 'both matchName and matchLabels'],
])('a response that the host could not use is refused: %#', (change, message) => {
  expect(() => encodeResponse({ ...empty(), ...change })).toThrow(message)
})

test('protobuf JSON takes either spelling of a field, and names a wrong one', () => {
  expect([...decodeRequest(requestFromJson({ required_resources: { a: {} } })).requiredResources]).toEqual([['a', []]])
  expect(() => requestFromJson({ observd: {} })).toThrow('"observd" is unknown')
})

test('protobuf JSON allows the same nesting as the codec', () => {
  let context = {}
  for (let level = 1; level < 256; level++) context = { a: context }
  const request = decodeRequest(requestFromJson({ context }))
  expect(responseToJson(responseTo(request)).context).toEqual(context)
})
