import { LazyStruct, toJson } from '@crossweave/proto'
import * as z from 'zod/mini'
import { INPUT_API_VERSION, INPUT_KIND } from './input-type.ts'

const text = (description: string) => z.optional(z.string()).check(z.describe(description))
const anyObject = (description: string) => z.optional(z.record(z.string(), z.unknown())).check(z.describe(description))

/** The input of a script step. The input CRD is generated from it. */
export const inputSchema = z
  .strictObject({
    apiVersion: z.optional(z.literal(INPUT_API_VERSION)).check(z.describe('The API version of this input.')),
    kind: z.optional(z.literal(INPUT_KIND)).check(z.describe('The kind of this input.')),
    metadata: anyObject('Standard object metadata. The function ignores it.'),
    composite: text(
      'A TypeScript or JavaScript module with one class that extends BaseComposite, or a reference to a shared one, ' +
        'as module#Export.',
    ),
    inlined: text(
      "The name of a field of the composite resource's spec that holds the script, used in place of composite. " +
        'The function must run with --allow-inlined.',
    ),
    parameters: anyObject('Values that the script reads as this.parameters.'),
    writeConnectionSecretToRef: z
      .optional(
        z.strictObject({
          name: text('The name of the Secret.'),
          namespace: text('The namespace of the Secret. A namespaced composite resource always uses its own.'),
          resourceName: text('The key of the Secret among the composed resources.'),
        }),
      )
      .check(z.describe('Where to compose a Secret that holds the connection details.')),
    modules: anyObject(
      'Shared modules, as a tree of folders and files. They can be imported when the Composition has the label ' +
        'crossweave.fn.crossplane.io/module and the function watches Compositions.',
    ),
    step: text('A name for this step, added to its log lines.'),
  })
  .check(z.describe('Composes resources with a TypeScript or JavaScript class.'))

export type Input = z.infer<typeof inputSchema>

/** A function with classes of its own lets the input's apiVersion and kind name one of them. */
export const ownInputSchema = z.strictObject({
  ...inputSchema.shape,
  apiVersion: z.optional(z.string()),
  kind: z.optional(z.string()),
})

const FREE_FORM = Object.entries(inputSchema.shape)
  .filter(([, field]) => field.def.innerType.def.type === 'record')
  .map(([name]) => name)

/** All of an input that the schema has rules for. What is inside its free-form members can be megabytes. */
export function outlineOf(input = LazyStruct.EMPTY): unknown {
  const members = input.toObject()
  for (const name of FREE_FORM) if (members[name] instanceof LazyStruct) members[name] = {}
  return toJson(members)
}
