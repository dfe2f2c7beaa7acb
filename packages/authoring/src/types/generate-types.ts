import { resolve } from 'node:path'
import { InputError, manifestOf } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { apiGroup, textAt } from '@crossweave/resource'
import { definitionsInPackage, findDefinitions, preferExact } from '../schema/find-definitions.ts'
import type { PackageText } from '../schema/package-file.ts'
import { writeTypes } from './store.ts'
import { TYPES_FOLDER } from './stored.ts'

export interface TypesOptions {
  /** Files and folders of XRDs and CRDs. */
  paths?: readonly string[]
  /** XRDs and CRDs from elsewhere, such as a cluster. A file's definition of the same kind wins. */
  objects?: readonly JsonObject[]
  /** What `readPackageFile` gave. A definition of the same kind in `paths` wins. */
  packages?: readonly PackageText[]
  /** API groups to keep. `*.example.org` stands for all that end so. The default is every group. */
  groups?: readonly string[]
  /** @default 'types' */
  out?: string
  onProgress?(text: string): void
}

/** Writes the types of XRDs and CRDs, and tells which kinds it wrote. Nothing is written if any input is wrong. */
export function generateTypes(options: TypesOptions): { apiVersion: string; kind: string }[] {
  const { paths = [], objects = [], packages = [], groups = [], out = TYPES_FOLDER, onProgress } = options
  const mayHold = (text: string) => groups.length === 0 || groups.some((group) => text.includes(group.replace('*', '')))
  const fromPackages = packages.flatMap(({ text, file }) => definitionsInPackage(text, file, mayHold))
  const fromFiles = paths.flatMap((path) =>
    findDefinitions(path, {
      skip: (folder) => resolve(folder) === resolve(out),
      mayHold,
      onFile: (_, index, total) => onProgress?.(`reading ${path}: ${index + 1} of ${total}`),
    }),
  )
  const given = objects.flatMap((object) =>
    definitionsOf(manifestOf(object, textAt(object, ['metadata', 'name']) ?? '')),
  )
  const kept = new Map<string, Definition>()
  for (const definition of preferExact([...given, ...fromPackages, ...fromFiles])) {
    if (isInGroups(apiGroup(definition.apiVersion), groups)) {
      kept.set(`${definition.apiVersion} ${definition.kind}`, definition)
    }
  }
  const definitions = [...kept.values()]
  const unmatched = groups.find((group) => !definitions.some((d) => isInGroups(apiGroup(d.apiVersion), [group])))
  if (unmatched) throw new InputError(`found no XRD or CRD in the API group ${unmatched}`)
  const places = new Set([...paths, ...packages.map(({ file }) => file)])
  if (kept.size === 0) throw new InputError(`found no XRD or CRD in ${[...places].join(' or ') || 'the cluster'}`)

  onProgress?.(`writing ${out}`)
  writeTypes(definitions, out)
  return definitions.map(({ apiVersion, kind }) => ({ apiVersion, kind }))
}

/** Whether `groups`, in the form that `generateTypes` takes, lets an API group through. */
export function isInGroups(group: string, groups: readonly string[]): boolean {
  const fits = (wanted: string) => (wanted.startsWith('*') ? group.endsWith(wanted.slice(1)) : group === wanted)
  return groups.length === 0 || groups.some(fits)
}
