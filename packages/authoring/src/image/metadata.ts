import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { InputError, type Manifest, onlyManifest, readManifests } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { objectAt, textAt } from '@crossweave/resource'
import { listOf, METADATA, OPEN_OBJECT, objectOf, TEXT, validate } from '@crossweave/schemas'
import { globSync } from 'tinyglobby'
import { displayPath } from '../folders.ts'
import { INPUT_GROUP } from '../steps.ts'
import type { FunctionContents } from '../xpkg/index.ts'
import { defaultNameOf } from './function-folder.ts'
import { readPackageJson } from './package-json.ts'

const META_GROUP = 'meta.pkg.crossplane.io'
const DEFAULT_SPEC = { crossplane: { version: '>=v1.19.0-0' }, capabilities: ['composition', 'operation'] }
/** Crossweave's, function-status-transformer's, and the one that every copy of Crossplane's templates starts with. */
const SHARED_GROUPS = [INPUT_GROUP, 'function-status-transformer.fn.crossplane.io', 'template.fn.crossplane.io']

// Crossplane passes over a field that it does not know, so a misspelt one would have no effect.
const FUNCTION = objectOf({
  apiVersion: { ...TEXT, enum: [`${META_GROUP}/v1`, `${META_GROUP}/v1beta1`] },
  kind: TEXT,
  metadata: METADATA,
  spec: objectOf({
    capabilities: listOf(TEXT),
    crossplane: objectOf({ version: TEXT }, ['version']),
    dependsOn: listOf(OPEN_OBJECT),
    image: TEXT,
  }),
})

/** What a function's package says of itself: its crossplane.yaml and input CRDs, with package.json filling the gaps. */
export function readMetadata(folder: string): Pick<FunctionContents, 'objects' | 'about'> & { files: string[] } {
  const { meta = {}, crds = [], files = [] } = readWritten(folder)
  const manifest = readPackageJson(folder)
  const [version, description, license] = ['version', 'description', 'license'].map((key) => textAt(manifest, [key]))
  const name = textAt(meta, ['metadata', 'name']) ?? defaultNameOf(folder)
  const annotations = {
    ...(description && { 'meta.crossplane.io/description': description }),
    ...(license && { 'meta.crossplane.io/license': license }),
    ...objectAt(meta, ['metadata', 'annotations']),
  }
  const whole = {
    apiVersion: textAt(meta, ['apiVersion']) ?? `${META_GROUP}/v1`,
    kind: 'Function',
    metadata: { ...objectAt(meta, ['metadata']), name, annotations },
    spec: { ...DEFAULT_SPEC, ...objectAt(meta, ['spec']) },
  }
  return { objects: [whole, ...crds], about: { title: name, version, description, licenses: license }, files }
}

function readWritten(folder: string): { meta?: JsonObject; crds?: JsonObject[]; files?: string[] } {
  const metaFileIn = (place: string) =>
    ['crossplane.yaml', 'crossplane.yml'].map((name) => displayPath(join(place, name))).find((file) => existsSync(file))
  // Crossplane's templates keep the metadata and the CRDs in a folder of this name.
  const nested = join(folder, 'package')
  const file = metaFileIn(nested) ?? metaFileIn(folder)
  if (!file) return {}
  const files = metaFileIn(nested) ? globSync('**/*.{yaml,yml}', { cwd: nested, absolute: true }).sort() : [file]
  const all = files.flatMap((each) => readManifests(displayPath(each)))
  // One folder may hold a Configuration and its function.
  if (!metaFileIn(nested) && all.some(({ value }) => value.kind === 'Configuration')) return { files }

  const meta = onlyManifest(all, ({ value }) => value.kind === 'Function', 'Function', file)
  checkMeta(meta)
  const crds = all.filter((manifest) => manifest !== meta)
  for (const crd of crds) checkCrd(crd)
  return { meta: meta.value, crds: crds.map(({ value }) => value), files }
}

function checkMeta({ value, placeOf }: Manifest): void {
  const [wrong] = validate(value, FUNCTION)
  if (wrong) throw new InputError(wrong.message, placeOf(wrong.path, wrong.rule === 'unknown' ? 'key' : 'value'))
  if (!/^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$/.test(textAt(value, ['metadata', 'name']) ?? 'unnamed')) {
    throw new InputError('a name has only small letters, digits, - and .', placeOf(['metadata', 'name']))
  }
}

function checkCrd({ value, placeOf }: Manifest): void {
  if (value.kind !== 'CustomResourceDefinition') {
    const reason = `a function's package holds only its Function and its input's CRDs, not ${value.kind ?? 'this'}`
    throw new InputError(reason, placeOf(['kind']))
  }
  const group = textAt(value, ['spec', 'group']) ?? ''
  if (SHARED_GROUPS.includes(group)) {
    const reason = `other packages ship CRDs in ${group}, and Crossplane lets only one own a CRD: use a group of your own`
    throw new InputError(reason, placeOf(['spec', 'group']))
  }
}
