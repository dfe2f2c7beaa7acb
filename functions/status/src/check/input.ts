import { RESERVED_CONDITION_TYPES } from '@crossweave/proto'
import { Failure } from '../failure.ts'
import { parseInput } from '../input.ts'
import { compileTemplate } from '../message.ts'
import type { Hook, Matcher, Problem } from '../model.ts'
import { compilePattern } from '../pattern.ts'
import { keysRead } from './keys-read.ts'

type Path = Problem['path']
/** The names that a hook's patterns capture, or undefined when one of them does not compile. */
type Captured = ReadonlySet<string> | undefined

// The first of each is what any other text is taken for.
const MATCH_TYPES = [
  'AllResourcesMatchAllConditions',
  'AllResourcesMatchAnyCondition',
  'AnyResourceMatchesAllConditions',
  'AnyResourceMatchesAnyCondition',
]
const STATUSES = ['Unknown', 'True', 'False']
const TARGETS = ['Composite', 'CompositeAndClaim']

/** Every problem of a `StatusTransformation`, including those that the step would meet only once a hook fires. */
export function checkInput(json: unknown): Problem[] {
  const { input, problems } = parseInput(json)
  if (!input) return problems
  return (input.statusConditionHooks ?? []).flatMap((hook, index) => [
    ...checkHook(hook, ['statusConditionHooks', index]),
  ])
}

function* checkHook({ matchers = [], setConditions = [], createEvents = [] }: Hook, path: Path): Iterable<Problem> {
  if (matchers.length === 0) yield warning(path, 'a hook with no matchers never fires')
  for (const [index, matcher] of matchers.entries()) yield* checkMatcher(matcher, [...path, 'matchers', index])

  const captured = capturedNames(matchers)
  for (const [index, { target, condition }] of setConditions.entries()) {
    const at = [...path, 'setConditions', index]
    yield* checkChoice(target, TARGETS, [...at, 'target'])
    if (!condition?.type) yield warning(at, 'the condition has no type')
    else if (RESERVED_CONDITION_TYPES.includes(condition.type)) {
      yield warning([...at, 'condition', 'type'], `Crossplane ignores a function's ${condition.type} condition`)
    }
    yield* checkChoice(condition?.status, STATUSES, [...at, 'condition', 'status'])
    yield* checkMessage(condition?.message, captured, [...at, 'condition', 'message'])
  }
  for (const [index, { target, event: { type = 'Normal', message } = {} }] of createEvents.entries()) {
    const at = [...path, 'createEvents', index]
    yield* checkChoice(target, TARGETS, [...at, 'target'])
    if (type !== 'Normal' && type !== 'Warning') {
      yield error([...at, 'event', 'type'], `"${type}" is not one of Normal, Warning`)
    }
    yield* checkMessage(message, captured, [...at, 'event', 'message'])
  }
}

function* checkMatcher(matcher: Matcher, path: Path): Iterable<Problem> {
  const { type, resources = [], conditions = [], includeCompositeAsResource } = matcher
  yield* checkChoice(type, MATCH_TYPES, [...path, 'type'])
  if (resources.length === 0 && !includeCompositeAsResource) {
    yield warning(path, 'a matcher with no resources never matches')
  }
  if (conditions.length === 0) yield warning(path, 'a matcher with no conditions never matches')
  for (const [index, { name }] of resources.entries()) yield* checkPattern(name, [...path, 'resources', index, 'name'])
  for (const [index, { type, status, message }] of conditions.entries()) {
    const at = [...path, 'conditions', index]
    if (!type) yield warning(at, 'the condition has no type')
    // '' fits a resource that has no status yet.
    if (status && !STATUSES.includes(status)) {
      yield warning([...at, 'status'], `"${status}" is not one of ${STATUSES.join(', ')}, so it is unlikely to match`)
    }
    yield* checkPattern(message, [...at, 'message'])
  }
}

function* checkChoice(value: string | undefined, choices: string[], path: Path): Iterable<Problem> {
  if (value === undefined || choices.includes(value)) return
  yield warning(path, `"${value}" is not one of ${choices.join(', ')}, and is taken for ${choices[0]}`)
}

function* checkPattern(source: string | undefined, path: Path): Iterable<Problem> {
  const pattern = compilePattern(source ?? '')
  if (pattern instanceof Failure) yield error(path, pattern.message)
}

function* checkMessage(source: string | undefined, captured: Captured, path: Path): Iterable<Problem> {
  if (!source?.includes('{{')) return
  if (captured?.size === 0) {
    yield warning(path, 'the message is used as written, not as a template, because no matcher captures a group')
    return
  }
  const template = compileTemplate(source)
  if (template instanceof Failure) yield error(path, template.message)
  else if (captured) {
    for (const name of keysRead(template)) {
      if (!captured.has(name)) yield warning(path, `no matcher of this hook captures a group named ${name}`)
    }
  }
}

function capturedNames(matchers: Matcher[]): Captured {
  const names = new Set<string>()
  for (const { message = '' } of matchers.flatMap(({ conditions = [] }) => conditions)) {
    const pattern = compilePattern(message)
    if (pattern instanceof Failure) return undefined
    for (const name of pattern.groupNames) names.add(name)
  }
  return names
}

function error(path: Path, message: string): Problem {
  return { path, severity: 'error', message }
}

function warning(path: Path, message: string): Problem {
  return { path, severity: 'warning', message }
}
