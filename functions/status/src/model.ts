import type { Input } from './input.ts'

export type { InputProblem as Problem } from '@crossweave/runner'

type Item<List extends readonly unknown[] | undefined> = NonNullable<List>[number]

export type Hook = Item<Input['statusConditionHooks']>
export type Matcher = Item<Hook['matchers']>
export type ConditionMatcher = Item<Matcher['conditions']>
export type SetCondition = Item<Hook['setConditions']>
export type CreateEvent = Item<Hook['createEvents']>

/** What the message patterns of a hook captured, by group name. Unnamed groups share the name ''. */
export type Groups = ReadonlyMap<string, string>
