// Writes dist/kubernetes.json: the stable kinds of kubernetes-models, as the OpenAPI document that a cluster would serve.
// That package is large and ships no schemas. Its declarations give the fields, and its validators give the formats.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const rootOf = (name) => dirname(fileURLToPath(import.meta.resolve(name)))
const MODELS = rootOf('kubernetes-models')
const MACHINERY = rootOf('@kubernetes-models/apimachinery')
const OUT = join(import.meta.dirname, '../dist')

const FIELD =
  /^(?: {4}\/\*\*\n((?: {5}\*.*\n)*?) {5}\*\/\n)? {4}"([^"]+)"\??: (.*[^{];|.*\{\n(?: {8}.*\n)* {4}\}>?;)$/gm
const SCALARS = {
  Quantity: { oneOf: [{ type: 'string' }, { type: 'number' }] },
  IntOrString: { format: 'int-or-string' },
  Time: { type: 'string', format: 'date-time' },
  MicroTime: { type: 'string', format: 'date-time' },
}

const models = new Map([MODELS, MACHINERY].flatMap(modelsIn).map((model) => [model.id, model]))
const schemas = {}
for (const model of models.values()) {
  const [, apiVersion] = /^ {4}"apiVersion": "(.+)";$/m.exec(model.body) ?? []
  const isObject = /^ {4}"metadata"\??: \w+ObjectMeta;$/m.test(model.body)
  if (!apiVersion || !isObject || !/(^|\/)v\d+$/.test(apiVersion)) continue
  await add(model)
  const [version, group = ''] = apiVersion.split('/').reverse()
  // Where the kind is embedded, these two may be empty.
  for (const field of ['apiVersion', 'kind']) delete schemas[model.name].properties[field].enum
  schemas[model.name]['x-kubernetes-group-version-kind'] = [{ group, version, kind: model.type }]
}
if (!schemas['io.k8s.api.apps.v1.DeploymentSpec']?.properties.replicas)
  throw new Error('kubernetes-models has changed its layout')
writeFileSync(join(OUT, 'kubernetes.json'), JSON.stringify({ components: { schemas } }))
const notice = 'kubernetes.json is made from kubernetes-models, and so from the API of Kubernetes (Apache-2.0).'
writeFileSync(join(OUT, 'THIRD_PARTY_NOTICES'), `${notice}\n\n${readFileSync(join(MODELS, 'LICENSE'), 'utf8')}`)

function modelsIn(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => /^(?!_|node_modules).*\.d\.ts$/.test(file))
  return files.flatMap((file) => {
    const text = readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n')
    const type = basename(file, '.d.ts')
    const [, id] = new RegExp(`\\bI${type} as I(Io\\w+)`).exec(text) ?? []
    if (!id) return []
    const [, comment, body = ''] =
      /(?:^\/\*\*\n((?: \*.*\n)*?) \*\/\n)?^export interface .*\{\n((?: .*\n)*)\}/m.exec(text) ?? []
    const prefix = id.slice(0, -type.length).replace(/(?<=.)(?=[A-Z])/g, '.')
    return { id, type, name: `${prefix.toLowerCase()}.${type}`, root, comment, body }
  })
}

async function add({ id, type, name, root, comment, body }) {
  if (schemas[name]) return
  const schema = { description: textOf(comment), ...SCALARS[type] }
  schemas[name] = schema
  const fields = [...body.matchAll(FIELD)]
  if (fields.length !== (body.match(/^ {4}"/gm) ?? []).length) throw new Error(`cannot read every field of ${name}`)
  if (fields.length === 0) return
  const { validate } = await import(pathToFileURL(join(root, '_schemas', `${id}.js`)))
  Object.assign(schema, { type: 'object', properties: {} })
  for (const [, comment, field, declared] of fields) {
    const complaints = (value) =>
      validate({ [field]: value })
        ? []
        : validate.errors.filter(({ instancePath }) => instancePath.split('/')[1] === field)
    const text = declared.replace(/\s+/g, ' ').slice(0, -1)
    schema.properties[field] = { description: textOf(comment), ...(await schemaOf(text, complaints, { name, type })) }
  }
}

/** `complaints` tells what the validator has against a value in this place. */
async function schemaOf(text, complaints, owner) {
  const [, item] = /^Array<(.*)>$/.exec(text) ?? []
  if (item) return { type: 'array', items: await schemaOf(item, (value) => complaints([value]), owner) }
  const [, entry] = /^\{ \[key: string\]: (.*); \}$/.exec(text) ?? []
  if (entry) return { type: 'object', additionalProperties: await schemaOf(entry, (key) => complaints({ key }), owner) }
  if (text.startsWith('"')) return { type: 'string', enum: text.split(' | ').map((choice) => JSON.parse(choice)) }
  const formatFor = (value) => complaints(value).find(({ keyword }) => keyword === 'format')?.params.format
  if (text === 'string') return { type: 'string', format: formatFor('?') }
  if (text === 'boolean') return { type: 'boolean' }
  if (text === 'number')
    return complaints(0.5).length > 0 ? { type: 'integer', format: formatFor(2 ** 40) } : { type: 'number' }
  if (text === `I${owner.type}`) return { $ref: `#/components/schemas/${owner.name}` }
  // An object that another embeds, as a StatefulSet does its claims, is spelt out.
  const [, embedded] = /"spec"\?: I(\w+)Spec;/.exec(text) ?? []
  const model = models.get(embedded ?? text.slice(1))
  if (!model) throw new Error(`${owner.name} has a field of the unknown type ${text}`)
  await add(model)
  return { $ref: `#/components/schemas/${model.name}` }
}

function textOf(comment) {
  return comment
    ?.replace(/^ +\* ?/gm, '')
    .replaceAll('\\*', '*')
    .trim()
}
