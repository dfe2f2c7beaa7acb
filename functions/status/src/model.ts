import type { Input } from './fields.ts'

type Item<List extends readonly unknown[] | undefined> = NonNullable<List>[number]

export type Hook = Item<Input['statusConditionHooks']>
export type Matcher = Item<Hook['matchers']>
export type ConditionMatcher = Item<Matcher['conditions']>
export type SetCondition = Item<Hook['setConditions']>
export type CreateEvent = Item<Hook['createEvents']>

/** What the message patterns of a hook captured, by group name. Unnamed groups share the name ''. */
export type Groups = ReadonlyMap<string, string>

/** Something wrong with a step's input. */
export interface Problem {
  /** From the root of the input, such as `['statusConditionHooks', 0, 'matchers', 1, 'type']`. */
  path: (string | number)[]
  /** An error makes the step fail when it gets there. A warning is accepted, but unlikely to be what was meant. */
  severity: 'error' | 'warning'
  message: string
}
