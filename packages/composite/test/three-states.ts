import { expect } from 'vitest'
import { compose, live, things } from './support.ts'

export const AT_PROVIDER = {
  arn: 'arn:aws:ec2:eu-west-1:111122223333:vpc/vpc-0a1b2c',
  encrypted: false,
  id: 'vpc-0a1b2c',
  json: '{"a":[1,2]}',
  port: 5432,
  rules: [
    { name: 'web', port: 443 },
    { name: 'ssh', port: 22 },
  ],
  tags: { team: 'data', tier: 'gold' },
  zones: ['eu-west-1b', 'eu-west-1a'],
}

const AsyncFunction = (async () => {}).constructor

/** What plain Node makes of a function body over `p`, as a field would hold it. */
export async function inPlainNode(body, atProvider = AT_PROVIDER) {
  const value = await new AsyncFunction('p', `'use strict'; ${body}`)(structuredClone(atProvider))
  const clean = (_key, item) => (Array.isArray(item) ? item.filter((part) => part != null) : (item ?? undefined))
  const text = JSON.stringify(value, clean)
  return text === undefined ? undefined : JSON.parse(text)
}

/**
 * Holds a function body over `p`, the `atProvider` of `a`, to the rules: known, it gives `b` what Node gives, with an
 * edge; unknown, it holds a new `b` back, and leaves a live `b`'s field as it is. Its other field is updated, unless the
 * body `freezes` the pass.
 */
export async function expectThreeStates(body, atProvider = AT_PROVIDER, freezes = false) {
  const source = `${things('a', 'b')}
    const p = a.status.atProvider
    b.spec.value = await (async () => { ${body} })()
    b.spec.other = 'new'`

  const known = await compose(source, { observed: { a: live('a', { atProvider }) } })
  expect(known.resources.b?.spec).toEqual({ value: await inPlainNode(body, atProvider), other: 'new' })
  expect(known.edges).toEqual(['b>a'])
  expect(known.condition.reason).toBe('AllComposed')

  const fresh = await compose(source)
  expect(Object.keys(fresh.resources)).toEqual(['a'])
  expect(fresh.held).toEqual(['b'])
  expect(fresh.edges).toEqual(['b>a'])
  expect(fresh.xrReady).toBe('READY_FALSE')

  const old = known.resources.b.spec.value ?? 'old'
  const lost = await compose(source, {
    observed: { a: live('a'), b: live('b', { spec: { value: old, other: 'old' } }) },
  })
  expect(lost.resources.b.spec).toEqual({ value: old, other: freezes ? 'old' : 'new' })
  expect(lost.edges).toEqual(['b>a'])
}
