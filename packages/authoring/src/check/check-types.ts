import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Definition } from '@crossweave/pipeline/schemas'
import { didYouMean, suggest } from '@crossweave/schemas'
import { declareKind } from '../types/declare-kind.ts'
import type { Catalog } from './catalog.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { judgeDiagnostic, type KnownTypes } from './judge-diagnostic.ts'
import { apiFolder, type Diagnostic, runTypeScript } from './run-typescript.ts'
import type { Source } from './sources.ts'

const IMPLICIT_INDEX = 7053
const POSSIBLY_UNDEFINED = new Set([2532, 18048])

/** Type-checks scripts against the schema of their XR and of the kinds that they name. */
export async function checkTypes(sources: Source[], catalog: Catalog, composite: Definition | undefined) {
  if (sources.length === 0) return []
  const words = new Set(sources.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []))
  const text = sources.map((source) => source.text).join('\n')
  const isSpelt = (apiVersion: string) => ['"', "'", '`'].some((quote) => text.includes(quote + apiVersion + quote))
  const mentioned = catalog.kinds.filter(({ kind }) => words.has(kind))
  const builtIn = mentioned.filter(({ apiVersion, kind }) => isSpelt(apiVersion) && !catalog.find(apiVersion, kind))
  const named = mentioned.filter(({ apiVersion, kind }) => catalog.find(apiVersion, kind))
  // Several groups may have a kind, and their types would have one name. A script that spells out its group settles it.
  const spelt = new Set(named.filter(({ apiVersion }) => text.includes(apiVersion)).map(({ kind }) => kind))
  const wanted = named.filter(
    ({ apiVersion, kind }) => !spelt.has(kind) || text.includes(apiVersion.split('/')[0] ?? ''),
  )
  const definitions = new Set([
    composite,
    ...[...wanted, ...builtIn].map(({ apiVersion, kind }) => catalog.schemaOf(apiVersion, kind)),
  ])
  const kinds = [...definitions].filter((definition) => definition !== undefined).map(declareKind)

  const inHand = composite && `composite: Composites[${JSON.stringify(`${composite.apiVersion} ${composite.kind}`)}]`
  const checking = `declare namespace Crossweave { interface Checking { closedEnums: true; ${inHand ?? ''} } }`
  const declarations = [...kinds.map(({ text }) => text), checking]
  // Strict checks would refuse much sound JavaScript, so they get a run of their own, for two questions.
  const [lenient, strict] = await Promise.all([
    runTypeScript(sources, declarations, false),
    kinds.length > 0 ? runTypeScript(sources, declarations, true) : [],
  ])
  const generated = new Map(kinds.flatMap(({ types }) => types).map((type) => [type.name, type]))
  const types = { generated, api: apiNames() }
  return [
    ...lenient.flatMap((diagnostic) => judgeDiagnostic(diagnostic, types) ?? []),
    ...strict.flatMap(unguardedRead),
    ...strict.flatMap((diagnostic) => wrongIndex(diagnostic, generated)),
  ]
}

/** A read through an optional field of the XR's spec, which fails the step for an XR that leaves the field out. */
function unguardedRead({ source, line, column, code }: Diagnostic): Finding[] {
  const after = source.text.split('\n')[line - 1]?.slice(column - 1) ?? ''
  const [, chain] = /^(this\.spec(?:\.[\w$]+)+)/.exec(after) ?? []
  if (!POSSIBLY_UNDEFINED.has(code) || !chain) return []
  // TypeScript forgets a test inside a callback or a helper, so a script that tests any part of the path is believed.
  const parts = chain.split('.').slice(2)
  const tests = parts.map(
    (_, index) =>
      `\\.${parts
        .slice(0, index + 1)
        .join('\\??\\.')
        .replaceAll('$', '\\$')}`,
  )
  if (new RegExp(`\\bspec(${tests.join('|')})\\s*(\\)\\s*[{\\w]|&&|\\|\\||\\?|[!=]=)`).test(source.text)) return []
  const message = `${chain} reads through a field that an XR may leave out: use ?. or give the field a default in the XRD`
  return [warningAt(source.placeAt(line, column), 'type', message)]
}

/** `config['regoin']`, or `config[0]` of what an older version of the kind had as a list. */
function wrongIndex({ source, line, column, code, lines }: Diagnostic, generated: KnownTypes['generated']): Finding[] {
  const [, field = '', type = ''] = /^Property '(.+)' does not exist on type '(\w+)'\.$/.exec(lines.at(-1) ?? '') ?? []
  const named = generated.get(type)
  // With a union of keys, the script may know which one it has.
  if (code !== IMPLICIT_INDEX || !named || lines[0]?.includes(' | ')) return []
  const suggestion = suggest(field, named.fields)
  const message = /^\d+$/.test(field)
    ? `${named.kind} has an object at ${named.path}, not a list`
    : `${named.kind} has no field ${named.path}${named.path && '.'}${field}${didYouMean(suggestion)}`
  return [errorAt(source.placeAt(line, column), 'type', message, suggestion)]
}

function apiNames(): Set<string> {
  const files = readdirSync(apiFolder()).filter((name) => name.endsWith('.d.ts'))
  const text = files.map((name) => readFileSync(join(apiFolder(), name), 'utf8')).join('\n')
  return new Set([...text.matchAll(/\b(?:interface|type) (\w+)/g)].map(([, name = '']) => name))
}
