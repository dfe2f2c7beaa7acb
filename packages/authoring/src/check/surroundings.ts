import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  InputError,
  type Manifest,
  manifestFiles,
  parseManifests,
  readManifests,
  readText,
} from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import { apiGroup } from '@crossweave/resource'
import { XRD } from '@crossweave/schemas'
import { textAt } from '../json.ts'
import type { SourceFile } from '../repository/read-repository.ts'
import { findTypesFolder, storedKinds } from '../types/store.ts'
import { Catalog } from './catalog.ts'
import { errorAt, type Finding } from './finding.ts'
import type { Example } from './rehearse.ts'

/** What the user named. */
export interface Given {
  xrds: Definition[]
  crds: Definition[]
  xrs: Manifest[]
  required: Manifest[]
  types: string | undefined
  /** The files in the folders under check. */
  files: SourceFile[]
}

/** What a Composition is checked against. */
export interface Surroundings {
  catalog: Catalog
  /** The definition of its XR. */
  composite: Definition | undefined
  examples: Example[]
  required: Manifest[]
}

const TYPE_PATH = ['spec', 'compositeTypeRef']

/** What the user named and, for each thing that they did not, what lies near the Composition. */
export function surroundingsOf(manifest: Manifest, given: Given, onFile: (path: string) => void): Surroundings {
  const { apiVersion, kind } = typeOf(manifest)
  const folder = dirname(manifest.file)
  const isOwnXrd = ({ value }: Manifest) =>
    value.kind === XRD &&
    textAt(value, 'spec', 'names', 'kind') === kind &&
    textAt(value, 'spec', 'group') === apiGroup(apiVersion ?? '')
  const isOwnXr = ({ value }: Manifest) => value.apiVersion === apiVersion && value.kind === kind
  const nearby = kind ? neighboursOf(folder, kind) : []
  // Many repositories keep their XRDs, Compositions and examples in three separate folders.
  const lacking = [isOwnXrd, isOwnXr].filter((test) => !nearby.some(test))
  if (kind && lacking.length > 0) {
    const mentioning = given.files.filter(({ mentions }) => mentions.has(kind))
    const elsewhere = mentioning.flatMap(({ path }) => unlessUnreadable(() => readManifests(path)))
    nearby.push(...lacking.flatMap((test) => elsewhere.filter(test)))
  }
  const types = given.types ?? findTypesFolder(folder)
  const requiredFile = join(folder, 'required.yaml')
  for (const path of [...nearby.map(({ file }) => file), types ?? requiredFile, requiredFile]) onFile(path)

  const xrds =
    given.xrds.length > 0 ? given.xrds : nearby.filter(({ value }) => value.kind === XRD).flatMap(definitionsOf)
  const catalog = new Catalog([...xrds, ...given.crds], types ? storedKinds(types) : [])
  const origin = given.xrs.length > 0 ? 'given' : 'nearby'
  const xrs = (origin === 'given' ? given.xrs : nearby).filter(isOwnXr)
  return {
    catalog,
    composite: catalog.find(apiVersion, kind),
    examples: xrs.map((xr) => ({ xr, origin })),
    required: given.required.length === 0 && existsSync(requiredFile) ? readManifests(requiredFile) : given.required,
  }
}

/** An XRD or XR that was named for a Composition but is of another type. With several, each takes what is its own. */
export function checkFit(manifest: Manifest, { xrds, xrs }: Given, isAlone: boolean): Finding[] {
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
  }
  if (isAlone && xrs[0] && !xrs.some(({ value }) => fits(value))) {
    findings.push(errorAt(xrs[0].placeOf(['kind']), 'file', `found no ${kind} in ${apiVersion}`))
  }
  return findings
}

function typeOf({ value }: Manifest) {
  return { apiVersion: textAt(value, ...TYPE_PATH, 'apiVersion'), kind: textAt(value, ...TYPE_PATH, 'kind') }
}

/** The objects in the files of a folder, and in an `examples` folder there, that mention a kind. */
function neighboursOf(folder: string, kind: string): Manifest[] {
  const folders = [folder, join(folder, 'examples')]
  const mention = new RegExp(`kind["']?\\s*:\\s*["']?${kind.replace(/[^\w-]/g, '')}\\b`)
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
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}
