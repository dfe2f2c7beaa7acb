import { randomInt } from 'node:crypto'
import {
  byteSlice,
  type ExecuteOptions,
  executeTemplate,
  type Functions,
  fail,
  fromBytes,
  func,
  GoMap,
  orElse,
  Slice,
  type Template,
  type TemplateFunction,
  toBytes,
  type Value,
} from '@crossweave/go-text'
import { decodeBase64, marshalJson, SPRIG, unmarshalJson } from '@crossweave/go-text/sprig'
import { marshalYaml, unmarshalYaml } from '@crossweave/go-text/yaml'
import { type FieldPath, parseFieldPath } from '@crossweave/resource'
import { NAME_ANNOTATION } from './annotations.ts'
import { findCondition } from './condition.ts'
import { EXTRA_RESOURCES_KEY } from './requirements.ts'

const SHARED = new Map<string, TemplateFunction>([
  // The function leaves these two out, so a template that names one does not parse.
  ...[...SPRIG].filter(([name]) => name !== 'env' && name !== 'expandenv'),
  ...Object.entries({
    toYaml: func(['any'], marshalYaml),
    fromYaml: func(['string'], unmarshalYaml),
    randomChoice: func(['...string'], (...choices) =>
      choices.length > 0 ? choices[randomInt(choices.length)] : fail('no choices'),
    ),
    setResourceNameAnnotation: func(['string'], (name) => `${NAME_ANNOTATION}: ${name}`),
    getCompositeResource: func(['map'], (request) => mapAt(request, 'observed.composite.resource')),
    getComposedResource: func(['map', 'string'], (request, name) =>
      mapAt(request, `observed.resources[${name}]resource`),
    ),
    getComposedConnectionDetails: func(['map', 'string'], (request, name) =>
      mapAt(request, `observed.resources[${name}]connectionDetails`),
    ),
    getExtraResources: func(['map', 'string'], (request, name) =>
      listAt(request, `requiredResources[${name}].items`, `extraResources[${name}].items`),
    ),
    getExtraResourcesFromContext: func(['map', 'string'], (request, name) =>
      listAt(request, `context[${EXTRA_RESOURCES_KEY}][${name}].items`),
    ),
    getResourceCondition: func(['string', 'map'], (type, resource) =>
      findCondition(type, [copyAt(resource, 'resource.status'), copyAt(resource, 'status')]),
    ),
    getCredentialData: func(['map', 'string'], credentialData),
  }),
])

export const FUNCTION_NAMES: ReadonlySet<string> = new Set([...SHARED.keys(), 'include'])

/** All that a template can call. `include` runs one of its definitions with the same options. */
export function functionsFor(template: Template, options: ExecuteOptions): Functions {
  const functions = new Map(SHARED)
  const include = func(['string', 'any'], (name, data) => {
    if (!template.definitions.has(name)) fail(`template "${name}" not defined`)
    return executeTemplate(template, data, { ...options, name, functions })
  })
  return functions.set('include', include)
}

function mapAt(root: GoMap, path: string): GoMap {
  const found = copyAt(root, path)
  return found instanceof GoMap ? found : GoMap.nil()
}

function listAt(root: GoMap, ...paths: string[]): Slice {
  return paths.map((path) => copyAt(root, path)).find((found) => found instanceof Slice) ?? Slice.nil()
}

/** Go copies through JSON, so changing the result changes nothing else. Undefined if the path leads nowhere. */
function copyAt(root: GoMap, path: string): Value {
  let segments: FieldPath
  try {
    segments = parseFieldPath(fromBytes(path))
  } catch {
    return undefined
  }
  const found = segments.reduce<Value>((value, segment) => {
    if (typeof segment === 'number') return value instanceof Slice ? value.items[segment] : undefined
    return value instanceof GoMap ? value.get(toBytes(segment)) : undefined
  }, root)
  return orElse(() => unmarshalJson(marshalJson(found), 'int64'), undefined)
}

function credentialData(request: GoMap, name: string): GoMap {
  const member = (map: Value, key: string) => (map instanceof GoMap ? map.get(key) : undefined)
  const data = ['credentials', name, 'credentialData', 'data'].reduce(member, request)
  if (!(data instanceof GoMap)) return GoMap.nil('[]uint8')
  const decode = (text: Value) => byteSlice(Buffer.from(decodeBase64(String(text)).bytes, 'latin1'))
  return new GoMap(
    Array.from(data, ([key, text]) => [key, decode(text)]),
    '[]uint8',
  )
}
