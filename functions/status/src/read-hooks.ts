import type { LazyStruct } from '@crossweave/proto'
import { describeProblem } from '@crossweave/runner'
import { Failure } from './failure.ts'
import { parseInput } from './input.ts'
import { memoize } from './memoize.ts'
import type { Hook } from './model.ts'

const GO_PREFIX =
  'cannot get Function input from *v1.RunFunctionRequest: ' +
  'cannot get function input *v1beta1.StatusTransformation from *v1.RunFunctionRequest: ' +
  'cannot unmarshal JSON from *structpb.Struct into *v1beta1.StatusTransformation'

const parse = memoize((json) => parseInput(JSON.parse(json)), { entries: 200, size: 2_000_000 })

/** The hooks of a step's input. Throws a `Failure` that names the first wrong field. */
export function readHooks(struct: LazyStruct | undefined): readonly Hook[] {
  // The host shuffles the members on every call, so the key is the sorted JSON and not the bytes.
  const { input, problems } = parse(JSON.stringify(struct?.toJSON() ?? {}))
  if (input) return input.statusConditionHooks ?? []
  throw new Failure(problems.slice(0, 1).map(describeProblem).join()).during(GO_PREFIX)
}
