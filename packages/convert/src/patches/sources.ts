// What a patch reads.
import { InputError } from '@crossweave/pipeline/files'
import { EXTERNAL_NAME_ANNOTATION, type FieldPath, formatFieldPath, getField } from '@crossweave/resource'
import { schemaAt } from '@crossweave/schemas'
import {
  binary,
  call,
  conditional,
  field,
  helper,
  literal,
  object,
  path,
  THIS,
  typed,
  typeOf,
  xrField,
} from '../code/build.ts'
import type { Expression } from '../code/syntax.ts'
import { INHERITED, OBJECT, OBSERVED, STRING } from '../code/types.ts'
import { formatted } from './formats.ts'
import { type Context, type Entry, overlap, type Patch } from './model.ts'
import { transformed } from './transforms.ts'
import { certain, orElse, orFail, possible, unknown, type Value, waited } from './value.ts'

export const EXTERNAL_NAME: FieldPath = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]
export const NAME: FieldPath = ['metadata', 'name']

/** Gives nothing for a field that cannot exist. */
export type Read = (path: FieldPath) => Value | undefined

/** What a patch writes, or nothing if it can never apply. */
export function valueOfPatch(patch: Patch, read: Read, context: Context): Value | undefined {
  const inputs: Value[] = []
  for (const source of patch.sources) {
    if (patch.from === 'composite') checkShape(source, patch, context)
    const [input, text] = [read(source), formatFieldPath(source)]
    if (input && patch.isRequired && context.failsAll && input.needs.length > 0) {
      inputs.push({
        ...input,
        needs: [],
        isCopy: false,
        expression: orFail(orElse(input), typeOf(input.expression), text, context),
      })
    } else if (input) inputs.push(patch.isRequired && patch.to === 'composed' ? required(input, text) : input)
    else {
      const outcome = patch.isRequired
        ? 'its resource was never composed. The script holds it back'
        : 'this patch never applied. It is left out'
      context.step.note(`the XRD has no ${text}, so ${outcome}`, context.step.source.placeOf(patch.at))
      return patch.isRequired && patch.to === 'composed'
        ? { ...certain(unknown(`${text}, which the XRD lacks`)), mayFail: true }
        : undefined
    }
  }
  const combined = (format: string): Value => ({
    expression: formatted(format, inputs, [...patch.at, 'combine'], context),
    needs: inputs.flatMap(({ needs }) => needs),
    mayFail: inputs.some(({ mayFail }) => mayFail),
  })
  const value = transformed(patch.format === undefined ? (inputs[0] as Value) : combined(patch.format), patch, context)
  // To assign a null leaves the field out, where the function passes the null on.
  if (context.dialect === 'v1' || !typeOf(value.expression).schema.nullable) return value
  return {
    ...value,
    isCopy: false,
    expression: conditional(binary(value.expression, '===', literal(null)), helper('Null'), value.expression),
  }
}

export function readXr([root = '', ...rest]: FieldPath, context: Context): Value | undefined {
  const read = ownField(xrField(context.step.xr, String(root)), rest)
  return typeOf(read).absent ? undefined : { ...readValue(read, context), isUndescribed: !context.step.hasXrd }
}

export function readEnvironment(keys: FieldPath, context: Context): Value {
  return readValue(ownField(typed(path(THIS, 'environment'), OBJECT), keys), context)
}

/** Reads data, where `constructor` is a key like any other. */
function ownField(root: Expression, keys: FieldPath): Expression {
  return keys.reduce((parent, key) => {
    const read = field(parent, key)
    if (!INHERITED.has(key)) return read
    return call(helper('Go', 'lookUp'), [binary(parent, '??', object([])), literal(key)], typeOf(read))
  }, root)
}

/** A field of a live resource. */
export function readLive(entry: Entry, resource: Expression, keys: FieldPath, context: Context): Value {
  // These members give what the script writes, if it writes any, and that may be before the resource exists.
  const isOnlyObserved = (member: FieldPath) =>
    formatFieldPath(keys) === formatFieldPath(member) &&
    entry.base !== undefined &&
    getField(entry.base, member) === undefined &&
    !entry.patches.some(({ patch }) => patch.to === 'composed' && overlap(patch.target, member))
  const members = isOnlyObserved(EXTERNAL_NAME)
    ? ['externalName']
    : isOnlyObserved(NAME) || keys[0] === 'status'
      ? keys
      : ['observed', ...keys]
  return readValue(
    typed(path(resource, ...members), holdsText(keys) ? { ...OBSERVED, schema: STRING.schema } : OBSERVED),
    context,
  )
}

/** To read a field of text, or an item of a map, is an error in Go, and not a missing field. */
function checkShape(keys: FieldPath, { at }: Patch, { step }: Context): void {
  for (const [depth, key] of keys.entries()) {
    const { type } = schemaAt(step.xr.schema, keys.slice(0, depth)) ?? {}
    if (!type || type === (typeof key === 'number' ? 'array' : 'object')) continue
    const parent = formatFieldPath(keys.slice(0, depth))
    throw new InputError(
      `this patch fails whenever ${parent} is set, as that is of type ${type}`,
      step.source.placeOf(at),
    )
  }
}

function holdsText(keys: FieldPath): boolean {
  const isLabel = keys.length === 3 && keys[0] === 'metadata' && (keys[1] === 'labels' || keys[1] === 'annotations')
  return isLabel || /(^(arn|name|namespace|uid|url)|[a-z](Arn|ARN|Name|Url|URL))$/.test(String(keys.at(-1)))
}

/** The function gets its data through protobuf, in which every number is a float64. */
export function readValue(read: Expression, { dialect }: Context): Value {
  return { ...possible(read), numbers: dialect === 'v1' ? 'int64' : 'float64', isUndescribed: true }
}

/** What is missing holds the resource back. What a live resource has yet to report does so by itself. */
function required(given: Value, why: string): Value {
  const value = { ...waited(given), mayFail: given.needs.length > 0 || given.mayFail }
  const [read, ...more] = value.needs
  if (!read) return value
  const isPlain = value.isCopy && more.length === 0 && !typeOf(read).schema.nullable
  const missing = value.needs
    .map((need) => binary(need, '===', literal(undefined)))
    .reduce((any, each) => binary(any, '||', each))
  const expression = isPlain ? binary(read, '??', unknown(why)) : conditional(missing, unknown(why), value.expression)
  return { ...value, expression: typed(expression, typeOf(value.expression)), needs: [], isCopy: false }
}
