import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, listAt, textAt } from '@crossweave/resource'
import { type FunctionName, installedName, repositoryOf } from '../our-functions.ts'

/** One entry of `dependsOn`. */
export interface Dependency {
  /** `Function`, `Provider` or `Configuration`. */
  kind: string
  repository: string
  /** A constraint such as `>=v1.2.0`, or a digest. */
  version: string
  /** What Crossplane calls it once it has installed it. */
  name: string
}

const DEPENDS_ON = ['spec', 'dependsOn']
/** The older way to write an entry, in the order in which Crossplane looks. */
const SHORT_FORMS = { configuration: 'Configuration', provider: 'Provider', function: 'Function' }

/** The dependencies in a package's metadata. It refuses an entry that Crossplane could not install. */
export function dependenciesOf(metadata: Manifest): Dependency[] {
  return listAt(metadata.value, DEPENDS_ON).map((_, index) => dependencyAt(metadata, [...DEPENDS_ON, index]))
}

/** A dependency on one of our functions, pushed under `prefix`. */
export function dependencyOnOurs(name: FunctionName, prefix: string, version: string): Dependency {
  const repository = `${prefix}/crossweave-${name}`
  return { kind: 'Function', repository, version, name: installedName(repository) }
}

export function toEntry({ kind, repository, version }: Dependency): JsonObject {
  return { apiVersion: 'pkg.crossplane.io/v1', kind, package: repository, version }
}

/**
 * This release and the later ones that break nothing. A cluster has one version of a function, so an exact version
 * would keep out every package made with another. `^` is no use: Crossplane v2.1 and v2.3 read `^0.1.0` differently.
 */
export function compatibleWith(version: string): string {
  const [major = 0, minor = 0] = version.split('.').map(Number)
  const next = major === 0 ? `0.${minor + 1}.0` : `${major + 1}.0.0`
  // Crossplane v1 lets a pre-release through only if each bound is one.
  return `>=v${version}, <v${next}${version.includes('-') ? '-0' : ''}`
}

/** Crossplane does not notice that a name is taken, and waits for the second package for ever. */
export function checkNamesDiffer(dependencies: readonly Dependency[]): void {
  for (const { kind, name, repository } of dependencies) {
    const other = dependencies.find(
      (each) => each.kind === kind && each.name === name && each.repository !== repository,
    )
    if (!other) continue
    const rule = "A dependency's name is its path without the registry, cut at 63 characters"
    throw new InputError(`Crossplane would install both ${repository} and ${other.repository} as ${name}. ${rule}`)
  }
}

function dependencyAt(metadata: Manifest, path: FieldPath): Dependency {
  const text = (field: string) => textAt(metadata.value, [...path, field])
  const refuse = (reason: string, ...field: FieldPath) => new InputError(reason, metadata.placeOf([...path, ...field]))
  const isLongForm = text('apiVersion') && text('kind') && text('package')
  const [field, kind] = isLongForm
    ? ['package', text('kind')]
    : (Object.entries(SHORT_FORMS).find(([key]) => text(key)) ?? [])
  const repository = field && text(field)
  if (!repository || !kind) throw refuse('a dependency needs an apiVersion, a kind and a package')
  if (repositoryOf(repository) !== repository) {
    throw refuse("a dependency's package can have no tag or digest: put that in its version", field)
  }
  const version = text('version')
  if (!version) throw refuse('a dependency needs a version, as text, such as ">=v1.2.0"', 'version')
  return { kind, repository, version, name: installedName(repository) }
}
