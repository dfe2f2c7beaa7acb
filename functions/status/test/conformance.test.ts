import { describe, expect, test } from 'vitest'
import { checkInput } from '../src/check.ts'
import { call, comparable, failing } from './support/call.ts'
import { haveCases, needsCases, readCase, readCases, requestsFor } from './support/cases.ts'

describe.skipIf(!haveCases)(`conformance${needsCases}`, () => {
  test.each(readCases('status-transformer', '.json'))("the Go function's case %s", async (_, { request, response }) => {
    expect(comparable(await call(request))).toEqual(comparable(response))
  })

  test.each(readCases('status-wild', '.yaml'))('the published input %s is accepted unchanged', async (_, input) => {
    expect(checkInput(input).filter(({ severity }) => severity === 'error')).toEqual([])
    for (const request of requestsFor(input)) {
      expect((await call(request)).conditions.at(-1)).toMatchObject({ status: 'STATUS_CONDITION_TRUE' })
    }
  })

  test('a published input names the region that does not exist', async () => {
    const vpc = failing('dial tcp: lookup sts.mars-1.amazonaws.com on 10.96.0.10:53: no such host')
    const input = readCase('status-wild/sql-aws.yaml')
    const { conditions } = await call({ input, observed: { resources: { vpc } } })
    expect(conditions.findLast(({ type }) => type === 'Developer')).toMatchObject({
      status: 'STATUS_CONDITION_FALSE',
      message: expect.stringContaining('region mars-1 is not available'),
    })
  })
})
