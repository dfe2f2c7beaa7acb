import { decodeResponse, LazyStruct, lazy } from '@crossweave/proto'
import { expect, it } from 'vitest'
import { BOUND, FULL, report } from './plan.ts'
import { fatalOf, HEALTHY, script, scriptRequest, serve } from './servers.ts'

const MIB = 2 ** 20
const COPYING = script('this.status.copy = this.spec')

/** `{a: {a: …}}`, written by hand because our own encoder refuses such depth. */
function nested(depth: number): LazyStruct {
  const heads: number[][] = []
  let length = 0
  const wrap = (...tag: number[]) => {
    const head = [...tag]
    let rest = length
    for (; rest > 127; rest >>= 7) head.push((rest & 127) | 128)
    length += head.push(rest)
    heads.push(head)
  }
  for (let level = 0; level < depth; level++) {
    wrap(0x2a) // Value.struct_value
    wrap(0x0a, 1, 0x61, 0x12) // The entry's key, then its value
    wrap(0x0a) // Struct.fields
  }
  return LazyStruct.fromBytes(Uint8Array.from(heads.reverse().flat()))
}

const PAST_A_LIMIT: [name: string, request: () => Uint8Array, refusal: RegExp][] = [
  ['a request of 65 MiB', () => scriptRequest(HEALTHY, 'xr', { text: 'x'.repeat(65 * MIB) }), /larger than max/],
  ['a script of 3 MiB', () => scriptRequest(`${HEALTHY}//${'x'.repeat(3 * MIB)}`), /limit of 2 MiB/],
  ['a spec nested 100,000 deep', () => scriptRequest(COPYING, 'xr', nested(100_000)), /nest|deep/],
  ['a script nested 100,000 deep', () => scriptRequest(script(`${'['.repeat(1e5)}${']'.repeat(1e5)}`)), /nest|deep/],
  [
    'a cycle in a resource',
    () => scriptRequest(script('const a = {}; a.a = a; this.status.a = a')),
    /nest|deep|itself|circular|cycl/i,
  ],
  ['a response of 5 MiB', () => scriptRequest(script("this.status.text = 'x'.repeat(5 * 2 ** 20)")), /4 MiB/],
]

it('what is past a limit is refused by name, and the function carries on', BOUND, async () => {
  const server = await serve('script')
  const times = {}
  for (const [name, make, refusal] of PAST_A_LIMIT) {
    const [request, start] = [make(), performance.now()]
    const message = await server.run(request).then(fatalOf, (error) => error.message)
    times[`${name}, ms`] = Math.round(performance.now() - start)
    expect.soft(message, name).toMatch(refusal)
    expect(await server.ask(HEALTHY, name)).toBe(name)
  }
  expect(server.peakMiB()).toBeLessThan(300)
  if (FULL) expect(Math.max(...Object.values(times))).toBeLessThan(2000)
  report('Refusals', { ...times, "server's peak MiB": server.peakMiB() })
})

it('what is within the limits is answered, and keys such as __proto__ stay data', BOUND, async () => {
  const server = await serve('script')
  const copy = async (spec) => {
    const bytes = await server.run(scriptRequest(COPYING, 'xr', spec))
    return fatalOf(bytes) ?? JSON.stringify(lazy(decodeResponse(bytes).desired.composite.resource).at('status', 'copy'))
  }
  const keys = '{"__proto__":{"polluted":true},"constructor":{"prototype":{"polluted":true}},"toString":1}'
  expect(await copy(JSON.parse(keys))).toBe(keys)
  expect(await server.ask(script('this.status.name = String({}.polluted)'))).toBe('undefined')
  expect(await copy(nested(100))).toBe(JSON.stringify(nested(100)))
  expect(fatalOf(await server.run(scriptRequest(HEALTHY, 'xr', { text: 'x'.repeat(63 * MIB) })))).toBeUndefined()
})
