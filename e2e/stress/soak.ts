import { decodeResponse, lazy } from '@crossweave/proto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { BOUND, inParallel, SEED, sized } from './plan.ts'
import { fatalOf, script, scriptRequest, serve } from './servers.ts'
import { expectNoDecay, PARTS } from './trend.ts'

const CALLS = sized(1000, 100_000)
const SCRIPTS = sized(100, 1000)

const numbered = (n: number) =>
  script(
    `const a = this.resources.a${n}('example.org/v1', 'A')
    a.spec.label = label${n}(this.spec.call)
    this.resources.b('example.org/v1', 'B').spec.id = a.status.id
    this.status.label = label${n}(this.spec.call)`,
    `const label${n} = (call: number): string => \`${n}/\${call}\``,
  )

it(`S14: ${CALLS} calls over ${SCRIPTS} scripts each get their own answer`, BOUND, async () => {
  const server = await serve('script')
  const picks = fc.sample(fc.noBias(fc.nat(SCRIPTS - 1)), { seed: SEED, numRuns: CALLS })
  const each = CALLS / PARTS
  await expectNoDecay('Soak', { script: server }, (timed, part) =>
    inParallel(8, each, async (index) => {
      const call = part * each + index
      const request = scriptRequest(numbered(picks[call]), `xr-${call}`, { call })
      const bytes = await timed('script', () => server.run(request))
      const label = lazy(decodeResponse(bytes).desired.composite?.resource).stringAt('status', 'label')
      expect(fatalOf(bytes) ?? label).toBe(`${picks[call]}/${call}`)
    }),
  )
})
