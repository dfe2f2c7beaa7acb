import { type FunctionRequest, type FunctionResponse, responseTo, Status, Target } from '@crossweave/proto'
import type { Logger } from '@crossweave/runner'
import { toCondition, toResult } from './effects.ts'
import { attempt, Failure } from './failure.ts'
import { match } from './match.ts'
import type { Groups, Hook } from './model.ts'
import { readHooks } from './read-hooks.ts'
import { Subjects } from './subjects.ts'

const SUCCESS = { type: 'StatusTransformationSuccess', target: Target.COMPOSITE }

/** Runs the hooks of a request's input. The words of each failure are the Go function's, which alerts may match. */
export function transform(request: FunctionRequest, logger: Logger): FunctionResponse {
  const transformation = new Transformation(request, logger)
  const failure = attempt(() => {
    for (const [index, hook] of readHooks(request.input).entries()) transformation.run(hook, index)
  })
  if (failure instanceof Failure) transformation.fail('InputFailure', failure)
  if (!transformation.failed)
    transformation.response.conditions.push({ ...SUCCESS, status: Status.TRUE, reason: 'Available' })
  return transformation.response
}

class Transformation {
  readonly response: FunctionResponse
  failed = false
  readonly #subjects: Subjects
  readonly #typesSet = new Set<string>()

  constructor(
    request: FunctionRequest,
    private readonly logger: Logger,
  ) {
    this.response = responseTo(request)
    this.#subjects = new Subjects(request)
  }

  /** A failure inside a hook is reported and the rest go on. Only unreadable extra resources are thrown. */
  run(hook: Hook, hookIndex: number): void {
    const place = `statusConditionHookIndex: ${hookIndex}`
    const groups = this.#match(hook, place)
    if (!groups) return

    for (const [index, setter] of (hook.setConditions ?? []).entries()) {
      if (!setter.force && this.#typesSet.has(setter.condition?.type ?? '')) continue
      this.#try('SetConditionFailure', `cannot set condition, ${place}, setConditionIndex: ${index}`, () => {
        const condition = toCondition(setter, groups)
        this.response.conditions.push(condition)
        this.#typesSet.add(condition.type)
      })
    }
    for (const [index, creator] of (hook.createEvents ?? []).entries()) {
      this.#try('SetConditionFailure', `cannot create event, ${place}, createEventIndex: ${index}`, () =>
        this.response.results.push(toResult(creator, groups)),
      )
    }
  }

  fail(reason: string, { message }: Failure): void {
    this.failed = true
    this.logger.info('status transformation failed', { reason, error: message })
    this.response.conditions.push({ ...SUCCESS, status: Status.FALSE, reason, message })
  }

  #match({ matchers = [] }: Hook, place: string): Groups | undefined {
    const groups = new Map<string, string>()
    for (const [index, matcher] of matchers.entries()) {
      const extra = matcher.includeExtraResources && attempt(() => this.#subjects.extraResources())
      if (extra instanceof Failure) throw extra.during('cannot load extra-resources')
      const at = `${place}, matchConditionIndex: ${index}`
      const captured = this.#try('MatchFailure', `cannot match resources, ${at}`, () =>
        match(matcher, this.#subjects.select(matcher)),
      )
      this.logger.debug(captured ? 'matcher matched' : 'matcher did not match', { at, matcher: matcher.name })
      if (!captured) return undefined
      for (const [name, text] of captured) groups.set(name, text)
    }
    return matchers.length > 0 ? groups : undefined
  }

  #try<T>(reason: string, action: string, run: () => T): T | undefined {
    const result = attempt(run)
    if (!(result instanceof Failure)) return result
    this.fail(reason, result.during(action))
    return undefined
  }
}
