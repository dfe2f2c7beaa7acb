import { dirname } from 'node:path'
import { InputError, type Manifest, readManifests } from '@crossweave/pipeline/files'
import { catalogOf, type SchemaSources } from '@crossweave/pipeline/schemas'
import { isDefinition } from '@crossweave/schemas'
import { bundleIncluded } from '../bundle/bundled.ts'
import { mistakesInType } from '../repository/contents.ts'
import { isPackaged } from '../repository/kinds.ts'
import { readIncluded } from '../repository/read-included.ts'
import { readRepository } from '../repository/read-repository.ts'
import { isFolder } from '../repository/walk.ts'
import { findDefinitions } from '../schema/find-definitions.ts'
import { noPipelineError, pipelinePath, withoutPipelines } from '../steps.ts'
import { storedKinds } from '../types/stored.ts'
import { checkComposition } from './check-composition.ts'
import { arrange, type Finding, findingOf } from './finding.ts'
import type { CheckFunctions } from './functions.ts'
import { checkFit, type Given, surroundingsOf } from './surroundings.ts'

export interface CheckOptions {
  functions: CheckFunctions
  /** Files and folders of XRDs. The default is the XRD beside each Composition. */
  xrds?: readonly string[]
  /** Files and folders of the CRDs, or XRDs, of composed resources. */
  crds?: readonly string[]
  /** Files and folders of the Compositions, XRDs and CRDs of nested XRs and resources. */
  include?: readonly string[]
  /** OpenAPI v3 documents, for the kinds whose definitions are not given. */
  schemas?: SchemaSources['schemas']
  /** A cluster, of which only the OpenAPI is read. */
  cluster?: SchemaSources['cluster']
  /** What `generateTypes` wrote. The default is the nearest `types` folder at or above each Composition. */
  types?: string
  /** Files and folders of XRs or claims to render. The default is the XRs beside each Composition, or else a made-up one. */
  xrs?: readonly string[]
  /** Objects that scripts may ask for, and their credentials. The default is `required.yaml` beside each Composition. */
  required?: readonly string[]
  /** Files and folders to stay out of when searching a folder. */
  ignore?: readonly string[]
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
  const { functions, xrds = [], crds = [], xrs = [], schemas, cluster, onFile = () => {} } = options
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

  const given: Given = {
    xrds: readEach(xrds, findDefinitions),
    crds: readEach(crds, findDefinitions),
    included: [],
    xrs: readEach(xrs, readManifests),
    required: readEach(options.required ?? [], readManifests),
    types: options.types,
    fromOpenApi: schemas || cluster ? catalogOf({ schemas, cluster }).fromOpenApi : undefined,
    files: [],
  }
  const readFolder = (folder: string): Manifest[] => {
    const onError = (error: InputError) => findings.push(findingOf(error, folder))
    const { manifests, files, warnings } = readRepository(folder, {
      ignore: options.ignore,
      withExamples: true,
      onError,
    })
    for (const error of manifests.flatMap(mistakesInType)) onError(error)
    for (const { file } of manifests) onFile(dirname(file))
    given.files.push(...files)
    notes.push(...warnings)
    return manifests.filter(isPackaged)
  }
  const read = readEach(paths, (path) => {
    const before = findings.length
    const manifests = isFolder(path) ? readFolder(path) : readManifests(path)
    return [{ path, manifests, isWhole: findings.length === before }]
  })
  for (const { path, manifests, isWhole } of withoutPipelines(read)) {
    if (isWhole) findings.push(findingOf(noPipelineError(path, manifests), path))
  }
  const subjects = read.flatMap(({ manifests }) => manifests.filter(({ value }) => pipelinePath(value)))
  readEach(options.types === undefined ? [] : [options.types], (folder) => {
    if (storedKinds(folder).length > 0) return []
    throw new InputError('found no types here: write some with crossweave types', { file: folder })
  })

  const onNote = (note: string) => notes.push(note)
  const included = readEach(options.include ?? [], (path) => readIncluded([path], onNote))
  // Compositions that are checked together are each other's nested XRs.
  const own = read
    .flatMap(({ manifests }) => manifests)
    .filter(({ value }) => isDefinition(value) || (value.kind === 'Composition' && subjects.length > 1))
  given.included = await bundleIncluded([...own, ...included], (...files) => files.forEach(onFile))
  for (const manifest of subjects) {
    options.onProgress?.(`checking ${manifest.file}`)
    const onError = (error: unknown) => findings.push(findingOf(error, manifest.file))
    try {
      const surroundings = surroundingsOf(manifest, given, { onFile, onError })
      findings.push(...checkFit(manifest, given, surroundings, subjects.length === 1))
      findings.push(...(await checkComposition(manifest, { ...surroundings, functions, onFile, onNote })))
    } catch (error) {
      onError(error)
    }
  }
  return { findings: arrange(findings), notes: [...new Set(notes)], checked: subjects.length }
}
