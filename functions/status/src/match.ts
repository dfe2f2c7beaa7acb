import { Failure } from './failure.ts'
import type { ConditionMatcher, Groups, Matcher } from './model.ts'
import { compilePattern } from './pattern.ts'
import type { Subject } from './subject.ts'

/**
 * What a matcher captured, or undefined if it does not match. `subjects` are in key order, and where several capture
 * the same group the first one's text is kept.
 */
export function match({ type, conditions = [] }: Matcher, subjects: readonly Subject[]): Groups | undefined {
  if (subjects.length === 0 || conditions.length === 0) return undefined
  switch (type) {
    case 'AnyResourceMatchesAnyCondition':
      for (const subject of subjects) {
        const condition = conditions.find((wanted) => fits(subject, wanted))
        if (condition) return capture(subject, [condition])
      }
      return undefined
    case 'AnyResourceMatchesAllConditions': {
      const first = subjects.find((subject) => fitsAll(subject, conditions))
      return first && capture(first, conditions)
    }
    case 'AllResourcesMatchAnyCondition':
      return matchEachWithAny(subjects, conditions)
    default: {
      const [first] = subjects
      return first && subjects.every((subject) => fitsAll(subject, conditions)) ? capture(first, conditions) : undefined
    }
  }
}

function matchEachWithAny(subjects: readonly Subject[], conditions: ConditionMatcher[]): Groups | undefined {
  const groups = new Map<string, string>()
  const captured = new Set<ConditionMatcher>()
  for (const subject of subjects) {
    const fitting = conditions.filter((wanted) => fits(subject, wanted))
    if (fitting.length === 0) return undefined
    // Capturing is slow, and a condition that an earlier resource fitted has no new group to give.
    const fresh = fitting.filter((condition) => !captured.has(condition))
    for (const condition of fresh) captured.add(condition)
    for (const [name, text] of capture(subject, fresh)) if (!groups.has(name)) groups.set(name, text)
  }
  return groups
}

function fitsAll(subject: Subject, conditions: ConditionMatcher[]): boolean {
  return conditions.every((wanted) => fits(subject, wanted))
}

function fits(subject: Subject, { type = '', status, reason, message }: ConditionMatcher): boolean {
  const actual = subject.condition(type)
  if (reason !== undefined && reason !== actual.reason) return false
  if (status !== undefined && status !== actual.status) return false
  return message === undefined || messagePattern(message).test(actual.message)
}

function capture(subject: Subject, conditions: ConditionMatcher[]): Groups {
  return new Map(
    conditions.flatMap(({ type = '', message }) =>
      message === undefined ? [] : [...messagePattern(message).capture(subject.condition(type).message)],
    ),
  )
}

function messagePattern(source: string) {
  const pattern = compilePattern(source)
  if (pattern instanceof Failure) throw pattern.during('cannot compile message regex')
  return pattern
}
