import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseAllDocuments } from 'yaml'

const RESOLVER =
  /GetManagedResource\("([^"]+)", "[^"]+", "(\w+)"[\s\S]*?CurrentValue(s?): +[^\n]*?mg\.Spec\.([\w.[\]]+)[^\n]*\s+Extract: +([^\n]+),\n[\s\S]*?References?: +[^\n]*\.(\w+),\s+Selector: +[^\n]*\.(\w+),/g

/** A checkout of an upjet provider: its examples, and what its generated code says about each kind. */
export function readProvider(root) {
  const read = (...path) => (existsSync(join(...path)) ? readFileSync(join(...path), 'utf8') : '')
  const filesIn = (folder, pattern) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => pattern.test(file))
      .sort()

  const folders = new Map()
  for (const file of filesIn('apis', /zz_groupversion_info\.go$/)) {
    const [, group, version] = read(root, 'apis', file).match(/CRDGroup += "(.+)"\s+CRDVersion += "(.+)"/) ?? []
    folders.set(`${group}/${version}`, join(root, 'apis', file, '..'))
  }
  const namings = new Map(
    [...read(root, 'config/externalname.go').matchAll(/^\t"(\w+)": +(.+)$/gm)].map(([, type, code]) => [type, code]),
  )

  function describe(folder, kind) {
    const source = (part) => read(folder, `zz_${kind.toLowerCase()}_${part}.go`)
    const jsonNames = new Map(
      [...source('types').matchAll(/^\t(\w+) .*`json:"(\w+)/gm)].map(([, go, json]) => [go, json]),
    )
    const json = (name) => jsonNames.get(name) ?? name[0].toLowerCase() + name.slice(1)
    const code = read(folder, 'zz_generated.resolvers.go')
      .split('\nfunc ')
      .find((text) => text.startsWith(`(mg *${kind}) `))
    const resolvers = [...(code ?? '').matchAll(RESOLVER)].map(
      ([, group, kind, many, value, extract, ref, selector]) => {
        const path = value
          .replace(/\[\w+\]/g, '')
          .split('.')
          .map(json)
        const fields = { value: path.at(-1), ref: json(ref), selector: json(selector) }
        return { group, kind, many: many === 's', parent: path.slice(0, -1), extract, ...fields }
      },
    )
    const type = source('terraformed').match(/GetTerraformResourceType\(\) string \{\s+return "(\w+)"/)?.[1]
    return { resolvers, naming: namings.get(type) ?? '' }
  }

  const kinds = new Map()
  return {
    examplesIn: (folder) =>
      filesIn(folder, /\.yaml$/).map((file) => ({ file, objects: objectsIn(read(root, folder, file)) })),
    /** Nothing for a kind that is not the provider's. */
    kindOf({ apiVersion, kind }) {
      const id = `${apiVersion} ${kind}`
      if (!kinds.has(id)) kinds.set(id, folders.has(apiVersion) ? describe(folders.get(apiVersion), kind) : undefined)
      return kinds.get(id)
    },
  }
}

/** Of two objects with one identity, a cluster would hold the later. */
function objectsIn(text) {
  const objects = parseAllDocuments(text, { uniqueKeys: false, logLevel: 'silent' })
    .flatMap((document) => (document.errors.length === 0 && document.toJS()) || [])
    .filter((object) => object.apiVersion && object.kind && typeof object.metadata?.name === 'string')
  const identity = ({ apiVersion, kind, metadata }) => [
    apiVersion.split('/')[0],
    kind,
    metadata.namespace,
    metadata.name,
  ]
  return [...new Map(objects.map((object) => [identity(object).join(), object])).values()]
}
