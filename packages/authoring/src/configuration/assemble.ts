import { existsSync } from 'node:fs'
import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import { isResourcesMode } from '@crossweave/pipeline/render'
import { definitionsOf } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { getField, listAt, setField, textAt } from '@crossweave/resource'
import { METADATA, validate, XRD } from '@crossweave/schemas'
import { bundleForCluster } from '../bundle/bundle-files.ts'
import { checkStructure } from '../check/check-structure.ts'
import { arrange } from '../check/finding.ts'
import { contentsOf, noteOnOthers } from '../repository/contents.ts'
import { titleOf } from '../repository/kinds.ts'
import { readRepository } from '../repository/read-repository.ts'
import { isFolder } from '../repository/walk.ts'
import { pipelinePath } from '../steps.ts'
import { registryOf } from '../xpkg/reference.ts'
import { checkNamesDiffer, type Dependency, dependenciesOf, toEntry } from './dependencies.ts'
import { linkFunctions } from './link-functions.ts'
import { checkDescribesAll, metadataFor } from './metadata.ts'

export interface ConfigurationOptions {
  /** Where our functions were pushed, as `registry.example.com/platform`. */
  registry?: string
  /** The version of our functions, with no `v`. */
  version: string
  /** Files and folders to leave out. */
  ignore?: readonly string[]
  /** Leaves each `functionRef` as it is written, for clusters whose functions were installed by hand. */
  keepFunctionNames?: boolean
}

export interface Configuration {
  /** The package's metadata, then what it installs. */
  objects: JsonObject[]
  dependencies: Dependency[]
  /** Every file that was read for it, apart from npm packages. */
  files: string[]
  warnings: string[]
  /** Which objects of the folder are not in it. */
  notes: string[]
}

/** The contents of a Configuration package for a folder of XRDs and Compositions. */
export async function assembleConfiguration(folder: string, options: ConfigurationOptions): Promise<Configuration> {
  if (!isFolder(folder)) {
    const reason = existsSync(folder) ? 'this is a file, and a folder is needed' : 'no such folder'
    throw new InputError(reason, { file: folder })
  }
  const repository = readRepository(folder, options)
  const contents = contentsOf(repository)
  if (contents.length === 0) {
    const reason = ['found no XRD, Composition or Operation in this folder', ...repository.warnings].join('; ')
    throw new InputError(reason, { file: folder })
  }
  for (const manifest of contents) checkInstallable(manifest)

  const metadata = metadataFor(folder, repository)
  checkDescribesAll(metadata, contents)
  checkModes(metadata, contents)
  const listed = dependenciesOf(metadata)
  const { registry, version } = options
  const { links, added, warnings } = linkFunctions(contents, {
    listed,
    others: repository.manifests,
    registry,
    version,
  })
  const dependencies = [...listed, ...added]
  checkNamesDiffer(dependencies)

  const head = structuredClone(metadata.value)
  head.spec = {
    ...(head.spec as JsonObject),
    dependsOn: [...listAt(head, ['spec', 'dependsOn']), ...added.map(toEntry)],
  }
  const objects = [head]
  const files = repository.files.map(({ path }) => path)
  for (const manifest of contents) {
    const bundled = await bundleForCluster(manifest)
    const object = structuredClone(bundled.object)
    for (const { step, dependency } of links.filter((link) => link.manifest === manifest)) {
      if (!options.keepFunctionNames) setField(object, [...step.path, 'functionRef', 'name'], dependency.name)
    }
    // Crossplane v1 takes a Composition with no mode for one with no pipeline.
    if (object.kind === 'Composition' && hasPipeline(manifest)) setField(object, 'spec.mode', 'Pipeline')
    objects.push(object)
    files.push(...bundled.files)
    warnings.push(...bundled.warnings)
  }
  return {
    objects,
    dependencies,
    files,
    warnings: [...repository.warnings, ...listed.flatMap(warnOfNoRegistry), ...warnOfNoXrd(contents), ...warnings],
    notes: noteOnOthers(repository, metadata.file),
  }
}

/** One object that Crossplane refuses keeps the whole package from being installed. */
function checkInstallable(manifest: Manifest): void {
  const { value } = manifest
  const [violation] = validate(value.metadata ?? {}, { ...METADATA, rest: {} }, ['metadata'])
  if (violation) throw new InputError(violation.message, manifest.placeOf(violation.path))
  if (value.kind === XRD) {
    definitionsOf(manifest)
    const name = `${textAt(value, ['spec', 'names', 'plural']) ?? '<plural>'}.${textAt(value, ['spec', 'group'])}`
    if (textAt(value, ['metadata', 'name']) === name) return
    throw new InputError(
      `an XRD's name must be its plural and its group: ${name}`,
      manifest.placeOf(['metadata', 'name']),
    )
  }
  const [first, ...rest] = hasPipeline(manifest) ? arrange(checkStructure(manifest)) : []
  if (first) {
    throw new InputError(
      [first.message, ...rest.map((each) => `${formatPlace(each)}: ${each.message}`)].join('\n'),
      first,
    )
  }
}

/** Crossplane v2 has no Resources mode, so a package that only v2 can install must not use it. */
function checkModes(metadata: { value: JsonObject }, contents: readonly Manifest[]): void {
  const [first, ...rest] = contents.filter(({ value }) => value.kind === 'Composition' && isResourcesMode(value))
  const hasV2Xrd = contents.some(({ value }) => value.kind === XRD && textAt(value, 'apiVersion')?.endsWith('/v2'))
  const wantsV2 = /^\s*(>=?|\^|~|=)?\s*v?2[^|]*$/.test(textAt(metadata.value, 'spec.crossplane.version') ?? '')
  if (!first || !(hasV2Xrd || wantsV2)) return
  const which = rest.length > 0 ? `this Composition and ${rest.length} more are` : 'this Composition is'
  const reason = `${which} in Resources mode, and the package needs Crossplane v2, which has none: crossweave convert makes a pipeline of it`
  throw new InputError(reason, first.placeOf(['spec', 'resources'], 'key'))
}

/** Crossplane v1 also has Compositions that list their resources in place of a pipeline. */
function hasPipeline({ value }: Manifest): boolean {
  const listsResources = getField(value, ['spec', 'resources']) && textAt(value, ['spec', 'mode']) !== 'Pipeline'
  return pipelinePath(value) !== undefined && !listsResources
}

/** An XRD that an earlier version held, and this one has lost, would be deleted with its XRs. */
function warnOfNoXrd(contents: readonly Manifest[]): string[] {
  const xrds = contents.filter(({ value }) => value.kind === XRD)
  const defined = new Set(
    xrds.map(({ value }) => `${textAt(value, ['spec', 'names', 'kind'])}.${textAt(value, ['spec', 'group'])}`),
  )
  return contents.flatMap((manifest) => {
    const type = getField(manifest.value, ['spec', 'compositeTypeRef'])
    const kind = `${textAt(type, ['kind'])}.${textAt(type, ['apiVersion'])?.split('/')[0]}`
    return type && !defined.has(kind) ? [`the package has ${titleOf(manifest)}, but not the XRD of ${kind}`] : []
  })
}

function warnOfNoRegistry({ repository }: Dependency): string[] {
  if (repository.includes('/') && registryOf(repository)) return []
  return [`the dependency ${repository} names no registry, and only Crossplane v1 has a default one`]
}
