import { builtInKind, checkObject, kindsOf } from '@crossweave/schemas'
import { describe, expect, test } from 'vitest'
import { CASES, VALID } from './cases/built-in.ts'
import { crdWith, fieldsFor, objectWith, RULES, UNSUPPORTED } from './cases/rules.ts'

const messagesFor = (object) =>
  checkObject(object, builtInKind(object), { isServerSide: true }).violations.map(({ message }) => message)

describe('built-in kinds', () => {
  test.each(Object.entries(VALID))('a valid %s is accepted', (_, object) => {
    expect(messagesFor(object)).toEqual([])
  })

  test.each(CASES.map(([object, says]) => [object.kind, says, object]))('%s: %s', (_, says, object) => {
    expect(messagesFor(object)).toEqual(says ? [expect.stringContaining(says)] : [])
  })

  test('only server-side apply refuses two variables of one name', () => {
    const [[object]] = CASES
    expect(checkObject(object, builtInKind(object)).violations).toEqual([])
  })

  test('every mistake is found, and no value is quoted', () => {
    const secret = {
      ...VALID.Secret,
      metadata: { name: 'A', labels: { a: 'hunter 2' } },
      data: { a: 'hunter 2' },
      tpye: '',
    }
    const messages = messagesFor(secret)
    expect(messages.map((message) => message.split(' ')[0])).toEqual([
      'metadata.name',
      'metadata.labels.a',
      'data.a',
      'tpye',
    ])
    expect(messages.join()).not.toContain('hunter')
  })
})

describe('rules', () => {
  const verdictOn = (rule, value) =>
    checkObject(objectWith('Rule', { f0: value }), kindsOf(crdWith('Rule', fieldsFor([rule])))[0])

  test.each(RULES.map((each) => [each[1], each]))('%s', (_, rule) => {
    const [, , good, bad] = rule
    const verdicts = [...good, ...bad].map((value) => verdictOn(rule, value))
    expect(verdicts.flatMap(({ unchecked }) => unchecked)).toEqual([])
    expect(verdicts.map(({ violations }) => violations.length)).toEqual([...good.map(() => 0), ...bad.map(() => 1)])
  })

  test.each(UNSUPPORTED.map((each) => [each[1], each]))('%s is said to be unchecked', (text, rule) => {
    expect(verdictOn(rule, rule[2])).toEqual({ violations: [], unchecked: [expect.stringContaining(text)] })
  })

  test('a broken rule gives its message at its fieldPath, and never its messageExpression', () => {
    const rules = [
      { rule: 'self.a == ""', message: 'must be empty', fieldPath: '.a' },
      { rule: 'self.a.size() < 2', messageExpression: '"got " + self.a' },
    ]
    const [kind] = kindsOf(crdWith('Rule', { a: { type: 'string' } }, { 'x-kubernetes-validations': rules }))
    expect(
      checkObject(objectWith('Rule', { a: 'hunter2', b: 1 }), kind).violations.map(({ message }) => message),
    ).toEqual([
      'spec.b is not a known field. Did you mean a?',
      'spec.a breaks a rule: must be empty',
      'spec breaks the rule `self.a.size() < 2`',
    ])
  })
})
