// The Go function requires no field and takes any text for an enumeration, so the same holds here. `checkInput` warns.
import { type ReadInput, readInput } from '@crossweave/runner'
import * as z from 'zod/mini'

const field = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  z.optional(schema).check(z.describe(description))
const text = (description: string) => field(z.string(), description)
const flag = (description: string) => field(z.boolean(), description)
const object = <Shape extends z.core.$ZodShape>(shape: Shape, description: string) =>
  field(z.strictObject(shape), description)
/** As in Go, a null item is an empty one. */
const list = <Shape extends z.core.$ZodShape>(shape: Shape, description: string) =>
  field(z.array(z.prefault(z.strictObject(shape), {} as never)), description)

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

/** The `StatusTransformation` input of function-status-transformer. */
export const inputSchema = z
  .strictObject({
    apiVersion: text('function-status-transformer.fn.crossplane.io/v1beta1 or crossweave.fn.crossplane.io/v1alpha1'),
    kind: text('StatusTransformation'),
    metadata: field(z.looseObject({}), 'Not used.'),
    statusConditionHooks: list(
      {
        matchers: list(matcher, 'The hook fires when all of these match.'),
        setConditions: list(setCondition, 'The conditions to set when the hook fires.'),
        createEvents: list(createEvent, 'The events to create when the hook fires.'),
      },
      'Rules that turn the conditions of resources into conditions and events on the composite. They run in order.',
    ),
  })
  .check(z.describe('Turns the conditions of composed resources into conditions and events on the composite.'))

export type Input = z.infer<typeof inputSchema>

export function parseInput(json: unknown): ReadInput<Input> {
  return readInput(inputSchema, json, { checksNullKeys: true })
}
