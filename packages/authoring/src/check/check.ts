import { dirname } from 'node:path'
import { InputError, type Manifest, manifestFiles, readManifests } from '@crossweave/pipeline/files'
import { textAt } from '../json.ts'
import { type Definition, definitionsOf, XRD } from '../schema/definitions.ts'
import { findDefinitions } from '../schema/find-definitions.ts'
import { pipelinePath } from '../steps.ts'
import { findTypesFolder, storedKinds } from '../types/store.ts'
import { Catalog } from './catalog.ts'
import { checkComposition } from './check-composition.ts'
import { arrange, errorAt, type Finding, findingOf } from './finding.ts'
import type { CheckFunctions } from './functions.ts'
import { neighboursOf } from './neighbours.ts'
import type { Example } from './rehearse.ts'

export interface CheckOptions {
  functions: CheckFunctions
  /** Files and folders of XRDs. The default is the XRD beside each Composition. */
  xrds?: readonly string[]
  /** Files and folders of the CRDs, or XRDs, of composed resources. */
  crds?: readonly string[]
  /** What `generateTypes` wrote. The default is the nearest `types` folder at or above each Composition. */
  types?: string
  /** Files and folders of XRs to render. The default is the XRs beside each Composition, or else a made-up one. */
  xrs?: readonly string[]
  /** Files and folders of objects that scripts may ask for, and of the Secrets that hold their credentials. */
  required?: readonly string[]
  /** Is told of each file and folder that the outcome depends on. */
  onFile?(path: string): void
  onProgress?(text: string): void
}

export interface CheckReport {
  /** Sorted by place. */
  findings: Finding[]
  /** What could not be checked, and why. */
  notes: string[]
  /** How many Compositions and Operations were checked. */
  checked: number
}

/** Checks the Compositions and Operations in some files and folders. A file that cannot be read is a finding too. */
export async function check(paths: readonly string[], options: CheckOptions): Promise<CheckReport> {
  const { functions, xrds = [], crds = [], xrs = [], onFile = () => {} } = options
  const findings: Finding[] = []
  const notes: string[] = []
  const readEach = <T>(files: readonly string[], read: (path: string) => T[]): T[] =>
    files.flatMap((path) => {
      onFile(path)
      try {
        return read(path)
      } catch (error) {
        findings.push(findingOf(error, path))
        return []
      }
    })

  const givenXrds = readEach(xrds, findDefinitions)
  const givenCrds = readEach(crds, findDefinitions)
  const givenXrs = readEach(xrs, readManifests)
  const required = readEach(options.required ?? [], readManifests)
  const subjects = readEach(paths, (path) => {
    const before = findings.length
    const all = readEach(manifestFiles(path), readManifests)
    const found = all.filter(({ value }) => pipelinePath(value))
    if (found.length > 0 || findings.length > before) return found
    throw new InputError('found no Composition or Operation', all[0]?.placeOf(['kind']) ?? { file: path })
  })
  readEach(options.types === undefined ? [] : [options.types], (folder) => {
    if (storedKinds(folder).length > 0) return []
    throw new InputError('found no types here: write some with crossweave types', { file: folder })
  })

  for (const manifest of subjects) {
    options.onProgress?.(`checking ${manifest.file}`)
    const typePath = ['spec', 'compositeTypeRef']
    const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => textAt(manifest.value, ...typePath, field))
    const isItsXr = ({ value }: Manifest) => value.apiVersion === apiVersion && value.kind === kind
    const defines = (definition: Definition) => definition.apiVersion === apiVersion && definition.kind === kind
    const nearby = kind ? neighboursOf(manifest.file, kind) : []
    const typesFolder = options.types ?? findTypesFolder(dirname(manifest.file))
    for (const path of [...nearby.map(({ file }) => file), ...(typesFolder ? [typesFolder] : [])]) onFile(path)

    const isLone = subjects.length === 1
    const misfit = givenXrds.find((each) => isLone || each.kind === kind)
    if (kind && apiVersion && misfit && !givenXrds.some(defines)) {
      const message = `${misfit.manifest.file} defines ${misfit.kind} in ${misfit.apiVersion}, not ${kind} in ${apiVersion}`
      findings.push(
        errorAt(manifest.placeOf([...typePath, misfit.kind === kind ? 'apiVersion' : 'kind']), 'composition', message),
      )
    }
    try {
      const nearbyXrds = xrds.length > 0 ? [] : nearby.filter(({ value }) => value.kind === XRD).flatMap(definitionsOf)
      const catalog = new Catalog(
        [...givenXrds, ...givenCrds, ...nearbyXrds],
        typesFolder ? storedKinds(typesFolder) : [],
      )
      const composite = catalog.find(apiVersion, kind)
      if (kind && !composite)
        notes.push(`no XRD was found for ${kind}, so this.spec and this.status were not checked; pass --xrd`)
      const examples = (xrs.length > 0 ? givenXrs : nearby)
        .filter(isItsXr)
        .map((xr): Example => ({ xr, origin: xrs.length > 0 ? 'given' : 'nearby' }))
      if (kind && isLone && givenXrs[0] && examples.length === 0) {
        findings.push(errorAt(givenXrs[0].placeOf(['kind']), 'file', `found no ${kind} in ${apiVersion}`))
      }
      const onNote = (note: string) => notes.push(note)
      findings.push(
        ...(await checkComposition(manifest, { functions, catalog, composite, examples, required, onFile, onNote })),
      )
    } catch (error) {
      findings.push(findingOf(error, manifest.file))
    }
  }
  return { findings: arrange(findings), notes: [...new Set(notes)], checked: subjects.length }
}
