import * as z from 'zod/mini'

const field = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  z.optional(schema).check(z.describe(description))
const flag = (description: string) => field(z.boolean(), description)

const rule = z.strictObject({
  sequence: z
    .array(z.string())
    .check(
      z.describe(
        'Key patterns in order of creation: each resource uses those of the pattern before it. A pattern is a Go ' +
          'regular expression that must match the whole key, unless it starts with ^ or ends with $.',
      ),
    ),
  createOnly: flag('Make no Usages for this rule, as in function-sequencer.'),
  deleteOnly: flag('Has no effect: this step only orders deletion. Accepted so that rules can be copied.'),
  condition: field(z.string(), 'Has no effect: as in function-sequencer, resources that exist are always protected.'),
})

const exclusion = z.strictObject({
  by: field(z.string(), "A pattern for the dependent's key. Any dependent fits when left out."),
  of: field(z.string(), 'A pattern for the key of what is used, or Kind/name of a required resource.'),
})

const requiredKind = z.strictObject({
  apiGroup: field(
    z.string(),
    'The API group, with no version. Empty for the core group. Any group fits when left out.',
  ),
  kind: z.string().check(z.describe('The kind, such as StorageClass.')),
})

/** The optional `Usages` input. */
export const inputSchema = z
  .strictObject({
    apiVersion: field(z.literal('crossweave.fn.crossplane.io/v1alpha1'), 'crossweave.fn.crossplane.io/v1alpha1'),
    kind: field(z.literal('Usages'), 'Usages'),
    metadata: field(z.looseObject({}), 'Not used.'),
    rules: field(z.array(rule), 'Dependencies stated by key, in the form function-sequencer takes.'),
    exclude: field(z.array(exclusion), 'Pairs that get no Usage, however their dependency was found.'),
    infer: field(
      z.strictObject({
        references: flag('Follow Ref and Refs fields, and selectors that a provider resolved. Default: true.'),
        providerConfigs: flag('Follow providerConfigRef. Default: true.'),
        secrets: flag('Follow references to a Secret, or to the resource that writes it. Default: true.'),
        identifiers: flag('Follow an id or ARN that belongs to exactly one resource. Default: true.'),
      }),
      'Switches for each way of finding dependencies.',
    ),
    requiredKinds: field(
      z.array(requiredKind),
      'More kinds of required resources to protect. Crossplane must have the verbs update and patch on each.',
    ),
    replayDeletion: flag(
      'When the XR is deleted, delete each composed resource as soon as its last Usage goes. Default: true.',
    ),
    usageVersion: field(
      z.enum(['v1', 'v2']),
      'The API of new Usages under an XR that is not namespaced. Default: v2 where the request proves Crossplane v2.',
    ),
  })
  .check(z.describe('Protects the dependencies among composed resources with Usages.'))

export type Input = z.infer<typeof inputSchema>
