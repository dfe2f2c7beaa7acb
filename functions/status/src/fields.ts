// The input's fields, as data. Both the zod schema and the check on each call are made from it, so that a server need
// not load zod, which would add a fifth to its memory.
//
// The Go function requires no field and takes any text for an enumeration, so the same holds here. `checkInput` warns.

export type Field = { description: string } & (
  | { type: 'string' | 'boolean' | 'map' }
  | { type: 'object' | 'array'; fields: Fields }
)
export type Fields = Record<string, Field>

type ValueOf<F> = F extends { type: infer Type; fields: infer Members }
  ? Type extends 'array'
    ? ObjectOf<Members>[]
    : ObjectOf<Members>
  : F extends { type: 'string' }
    ? string
    : F extends { type: 'boolean' }
      ? boolean
      : object
type ObjectOf<Members> = { [Name in keyof Members]?: ValueOf<Members[Name]> }

const text = (description: string) => ({ type: 'string', description }) as const
const flag = (description: string) => ({ type: 'boolean', description }) as const
const object = <F extends Fields>(fields: F, description: string) => ({ type: 'object', fields, description }) as const
const list = <F extends Fields>(fields: F, description: string) => ({ type: 'array', fields, description }) as const

const target = text('Composite (the default) or CompositeAndClaim.')
const message = text('A Go template over the named groups that the matchers captured, such as {{ .Error }}.')

const matcher = {
  name: text('A label for the debug log.'),
  type: text(
    'AllResourcesMatchAllConditions (the default), AllResourcesMatchAnyCondition, AnyResourceMatchesAllConditions ' +
      'or AnyResourceMatchesAnyCondition.',
  ),
  resources: list(
    { name: text("A Go regular expression, found anywhere in the resource's key. It is not tried on metadata.name.") },
    'The observed resources to look at.',
  ),
  conditions: list(
    {
      type: text('The type of the condition, such as Synced.'),
      status: text('"True", "False" or "Unknown". Any status fits when left out.'),
      reason: text('The exact reason. Any reason fits when left out.'),
      message: text('A Go regular expression. Its named groups, such as (?P<Error>.+), fill the message templates.'),
    },
    'The conditions to look for.',
  ),
  includeCompositeAsResource: flag('Also look at the composite resource.'),
  includeExtraResources: flag(
    'Also look at the extra resources in the context, keyed extra-resource.<into>.<group>.<kind>.<namespace>.<name>.',
  ),
}

const setCondition = {
  target,
  force: flag('Set the condition even if an earlier hook has set one of this type.'),
  condition: object(
    {
      type: text('The type of the condition, such as DatabaseReady.'),
      status: text('"True", "False" or "Unknown" (the default).'),
      reason: text('A reason in PascalCase.'),
      message,
    },
    'The condition to set.',
  ),
}

const createEvent = {
  target,
  event: object(
    {
      type: text('Normal (the default) or Warning.'),
      reason: text('A reason in PascalCase.'),
      message,
    },
    'The event to create.',
  ),
}

export const INPUT = object(
  {
    apiVersion: text('function-status-transformer.fn.crossplane.io/v1beta1 or crossweave.fn.crossplane.io/v1alpha1'),
    kind: text('StatusTransformation'),
    metadata: { type: 'map', description: 'Not used.' } as const,
    statusConditionHooks: list(
      {
        matchers: list(matcher, 'The hook fires when all of these match.'),
        setConditions: list(setCondition, 'The conditions to set when the hook fires.'),
        createEvents: list(createEvent, 'The events to create when the hook fires.'),
      },
      'Rules that turn the conditions of resources into conditions and events on the composite. They run in order.',
    ),
  },
  'Turns the conditions of composed resources into conditions and events on the composite.',
)

export type Input = ValueOf<typeof INPUT>
