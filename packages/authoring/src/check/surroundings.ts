import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describeOtherChoice } from '@crossweave/pipeline'
import {
  InputError,
  type Manifest,
  manifestFiles,
  parseManifests,
  readManifests,
  readText,
} from '@crossweave/pipeline/files'
import type { Included, Inputs } from '@crossweave/pipeline/render'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import { apiGroup, textAt } from '@crossweave/resource'
import { isDefinition, type KindName, XRD } from '@crossweave/schemas'
import type { SourceFile } from '../repository/read-repository.ts'
import { findTypesFolder, storedKinds } from '../types/stored.ts'
import { Catalog, type FromOpenApi, namedKinds } from './catalog.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import type { Example } from './rehearse.ts'

/** What the user named. */
export interface Given {
  xrds: Definition[]
  crds: Definition[]
  /** Bundled Compositions, XRDs and CRDs, with those of the folders under check. */
  included: Included[]
  xrs: Manifest[]
  required: Manifest[]
  types: string | undefined
  /** Reads the OpenAPI documents and the cluster, if there are any. */
  fromOpenApi?: FromOpenApi
  /** The files in the folders under check. */
  files: SourceFile[]
}

/** What a Composition is checked against. */
export interface Surroundings {
  catalog: Catalog
  /** The definition of its XR. */
  composite: Definition | undefined
  /** Why no XR can exist in the Composition's version, if its XRD says so. */
  unserved: string | undefined
  /** XRs and claims. */
  examples: Example[]
  required: Manifest[]
  /** What a simulation of it needs besides. */
  inputs: Pick<Inputs, 'included' | 'lenient' | 'served'> & { stored(type: KindName): Manifest | undefined }
}

interface Listeners {
  onFile(path: string): void
  /** Is told of a file that is wrong. The check goes on without it. */
  onError(error: unknown): void
}

const TYPE_PATH = ['spec', 'compositeTypeRef']

/** What the user named and, for each thing that they did not, what lies near the Composition. */
export function surroundingsOf(manifest: Manifest, given: Given, { onFile, onError }: Listeners): Surroundings {
  const { apiVersion, kind } = typeOf(manifest)
  const folder = dirname(manifest.file)
  const search = (kinds: string[], test: (manifest: Manifest) => boolean) => {
    const nearby = neighboursOf(folder, kinds).filter(test)
    // Many repositories keep their XRDs, Compositions and examples in three separate folders.
    const mentioning =
      nearby.length > 0 ? [] : given.files.filter(({ mentions }) => kinds.some((each) => mentions.has(each)))
    const found = [
      ...nearby,
      ...mentioning.flatMap(({ path }) => unlessUnreadable(() => readManifests(path))).filter(test),
    ]
    for (const { file } of found) onFile(file)
    return found
  }
  const isOwnXrd = ({ value }: Manifest) =>
    value.kind === XRD &&
    textAt(value, ['spec', 'names', 'kind']) === kind &&
    textAt(value, ['spec', 'group']) === apiGroup(apiVersion ?? '')
  const types = given.types ?? findTypesFolder(folder)
  const requiredFile = join(folder, 'required.yaml')
  for (const path of [types ?? requiredFile, requiredFile]) onFile(path)

  const xrds = given.xrds.length > 0 || !kind ? [] : search([kind], isOwnXrd)
  for (const xrd of xrds) orElse(() => definitionsOf(xrd), onError)
  const named = new Set([...given.xrds, ...given.crds].map((definition) => definition.manifest))
  const definitions = [...named, ...xrds, ...given.included.filter(({ value }) => isDefinition(value))]
  const catalog = new Catalog(
    [...definitions.flatMap(namedKinds), ...(types ? storedKinds(types) : [])],
    onError,
    given.fromOpenApi,
  )
  const composite = catalog.find(apiVersion, kind)

  const kinds = [kind, ...claimKinds(kind, composite)].filter((each) => each !== undefined)
  const isOwnXr = ({ value }: Manifest) => value.apiVersion === apiVersion && kinds.includes(String(value.kind))
  const origin = given.xrs.length > 0 ? 'given' : 'nearby'
  const xrs = origin === 'given' ? given.xrs.filter(isOwnXr) : search(kinds, isOwnXr)
  const hasRequired = given.required.length === 0 && existsSync(requiredFile)
  const usable = (each: Included) => each.value.kind === 'Composition' || each.value.kind === XRD
  return {
    catalog,
    composite,
    unserved: apiVersion && kind ? catalog.whyUnserved({ apiVersion, kind }) : undefined,
    examples: xrs.map((xr) => ({ xr, origin })),
    required: hasRequired ? orElse(() => readManifests(requiredFile), onError) : given.required,
    inputs: {
      included: given.included.filter(usable),
      lenient: true,
      served: (type) => catalog.fetch(type),
      stored: (type) => catalog.find(type.apiVersion, type.kind)?.manifest,
    },
  }
}

/** With no XRD to say, the usual names do: Bucket for XBucket or CompositeBucket. */
function claimKinds(kind: string | undefined, composite: Definition | undefined): (string | undefined)[] {
  if (composite) return [textAt(composite.manifest.value, ['spec', 'claimNames', 'kind'])]
  return [/^(?:X|Composite)([A-Z].*)/.exec(kind ?? '')?.[1]]
}

/** An XRD or XR that was named for a Composition but is of another type. With several, each takes what is its own. */
export function checkFit(
  manifest: Manifest,
  { xrds, xrs }: Given,
  { examples, composite, unserved }: Surroundings,
  isAlone: boolean,
): Finding[] {
  const { apiVersion, kind } = typeOf(manifest)
  if (!apiVersion || !kind) return []
  const fits = (type: { apiVersion?: unknown; kind?: unknown }) => type.apiVersion === apiVersion && type.kind === kind
  const findings: Finding[] = []
  const xrd = xrds.find((each) => each.kind === kind) ?? (isAlone ? xrds[0] : undefined)
  if (xrd && !xrds.some(fits)) {
    const message = `${xrd.manifest.file} defines ${xrd.kind} in ${xrd.apiVersion}, not ${kind} in ${apiVersion}`
    findings.push(
      errorAt(manifest.placeOf([...TYPE_PATH, xrd.kind === kind ? 'apiVersion' : 'kind']), 'composition', message),
    )
  } else if (unserved) {
    findings.push(errorAt(manifest.placeOf([...TYPE_PATH, 'apiVersion']), 'composition', unserved))
  }
  for (const { xr } of isAlone ? examples.filter(({ origin }) => origin === 'given') : []) {
    const otherChoice = describeOtherChoice(xr.value, manifest, composite?.manifest)
    if (otherChoice) findings.push(warningAt(xr.placeOf(['spec'], 'key'), 'file', otherChoice))
  }
  if (isAlone && xrs[0] && examples.length === 0) {
    findings.push(errorAt(xrs[0].placeOf(['kind']), 'file', `found no ${kind} in ${apiVersion}`))
  }
  return findings
}

function typeOf({ value }: Manifest) {
  return { apiVersion: textAt(value, [...TYPE_PATH, 'apiVersion']), kind: textAt(value, [...TYPE_PATH, 'kind']) }
}

/** The objects in the files of a folder, and in an `examples` folder there, that mention one of some kinds. */
function neighboursOf(folder: string, kinds: string[]): Manifest[] {
  const folders = [folder, join(folder, 'examples')]
  const mention = new RegExp(
    `kind["']?\\s*:\\s*["']?(${kinds.map((kind) => kind.replace(/[^\w-]/g, '')).join('|')})\\b`,
  )
  return folders
    .flatMap((each) => unlessUnreadable(() => manifestFiles(each)))
    .flatMap((path) =>
      unlessUnreadable(() => {
        const text = readText(path)
        return mention.test(text) ? parseManifests(text, path) : []
      }),
    )
}

// Nobody asked for these files to be checked, so what is wrong with them is not a finding.
function unlessUnreadable<T>(read: () => T[]): T[] {
  return orElse(read, () => {})
}

function orElse<T>(read: () => T[], onError: (error: InputError) => void): T[] {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    onError(error)
    return []
  }
}
