import { LazyStruct, type LazyValue } from '@crossweave/proto'
import { INPUT_API_VERSION, INPUT_KIND } from './input-type.ts'

type Fields = ReadonlyMap<string, (value: LazyValue) => boolean>

const isText = (value: LazyValue) => typeof value === 'string'
const isObject = (value: LazyValue) => value instanceof LazyStruct

const SECRET_FIELDS: Fields = new Map([
  ['name', isText],
  ['namespace', isText],
  ['resourceName', isText],
])

const INPUT_FIELDS: Fields = new Map<string, (value: LazyValue) => boolean>([
  ['apiVersion', (value) => value === INPUT_API_VERSION],
  ['kind', (value) => value === INPUT_KIND],
  ['metadata', isObject],
  ['composite', isText],
  ['inlined', isText],
  ['parameters', isObject],
  ['writeConnectionSecretToRef', (value) => isObject(value) && fits(value, SECRET_FIELDS)],
  ['modules', isObject],
  ['step', isText],
])

const FIELDS_OF_ANY_TYPE: Fields = new Map([...INPUT_FIELDS, ['apiVersion', isText], ['kind', isText]])

/**
 * Recognises a good input without loading the schema or decoding `parameters`. `anyType` frees its apiVersion and kind.
 */
export function isPlainlyValid(input: LazyStruct, anyType = false): boolean {
  return fits(input, anyType ? FIELDS_OF_ANY_TYPE : INPUT_FIELDS)
}

/** Has the schema judge an input, and throws what it finds. */
export async function validateInput(input: LazyStruct, anyType = false): Promise<void> {
  const { inputSchema } = await import('./input.ts')
  // YAML makes null of a key with nothing after it.
  const json: unknown = JSON.parse(JSON.stringify(input), (_, value) => value ?? undefined)
  const issues = inputSchema.safeParse(json).error?.issues ?? []
  const isFreed = (field: unknown) => anyType && (field === 'apiVersion' || field === 'kind') && input.stringAt(field)
  const problems = issues
    .filter(({ path }) => !isFreed(path[0]))
    .map((issue) => {
      const path = issue.path.join('.')
      switch (issue.code) {
        case 'unrecognized_keys': {
          const known = [...(path ? SECRET_FIELDS : INPUT_FIELDS).keys()].join(', ')
          return `${path || 'it'} has no field ${issue.keys.join(' or ')} (the fields are ${known})`
        }
        case 'invalid_value':
          return `${path} must be ${issue.values.join(' or ')}`
        case 'invalid_type':
          return `${path} must be ${issue.expected === 'string' ? 'a string' : 'an object'}`
        default:
          return `${path}: ${issue.message}`
      }
    })
  if (problems.length > 0) throw new Error(`The step's input is invalid: ${problems.join('; ')}`)
}

function fits(object: LazyStruct, fields: Fields): boolean {
  for (const [key, value] of object.entries()) {
    if (value !== null && !fields.get(key)?.(value)) return false
  }
  return true
}
