import { describe, expect, test } from 'vitest'
import { compose, live, things } from './support.ts'

describe("a provider's error", () => {
  const failing = (name, message) =>
    live(name, { spec: { forProvider: {} }, status: { conditions: [{ type: 'Synced', status: 'False', message }] } })
  const BODY = `${things('a', 'vpc', 'unused')} a.spec.id = vpc.status.atProvider.id`
  const messageFor = async (message, state) =>
    (
      await compose(BODY, {
        observed: { vpc: failing('vpc', message), unused: failing('unused', 'no matter') },
        ...state,
      })
    ).condition.message

  test('leads the condition while something waits for that source', async () => {
    expect(await messageFor('create failed:\n  VpcLimitExceeded.')).toBe(
      'vpc is not synced: create failed: VpcLimitExceeded. Held back: a spec.id waits for status.atProvider.id of vpc',
    )
  })

  test.each([
    (id) => `StatusCode: 400, RequestID: ${id}-4f1c, api error VpcLimitExceeded`,
    (id) => `status code: 403, request id: ${id}, host id: x${id}/+=`,
    (id) => `{"code":"Quota","correlationId":"${id}"} at 2026-01-0${id[0]}T10:00:00.12Z`,
  ])('is the same for each try: %#', async (make) => {
    expect(await messageFor(make('1a2b3c'))).toBe(await messageFor(make('9f8e7d')))
  })

  test('is bounded, and shows no secret', async () => {
    const message = await messageFor(`bad password hunter2hunter2 ${'x'.repeat(50_000)}`, {
      connections: { vpc: { pw: 'hunter2hunter2' } },
    })
    expect([message.length < 800, message.startsWith('vpc is not synced: bad password [withheld] x')]).toEqual([
      true,
      true,
    ])
  })

  test('is told of a required source too', async () => {
    const body = `${things('a')} a.spec.id = this.requireds.vpc('example.org/v1', 'Thing', { name: 'xr-vpc' })[0].status.atProvider.id`
    const { condition } = await compose(body, { required: { vpc: [failing('vpc', 'denied')] } })
    expect(condition.message).toMatch(/^Thing team\/xr-vpc is not synced: denied\. Held back/)
  })
})
