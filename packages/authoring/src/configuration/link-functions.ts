import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import { textAt } from '@crossweave/resource'
import {
  dnsLabel,
  type FunctionName,
  functionInPackage,
  functionNamedBy,
  functionOf,
  repositoryOf,
} from '../our-functions.ts'
import { type Step, stepsOf } from '../steps.ts'
import { compatibleWith, type Dependency, dependencyOnOurs } from './dependencies.ts'

export interface LinkOptions {
  /** The dependencies that the package's metadata lists. */
  listed: readonly Dependency[]
  /** The repository's other objects. Its Functions, as written for `crossplane render`, say which package a name means. */
  others: readonly Manifest[]
  /** Where our functions were pushed. */
  registry: string | undefined
  /** The version of our functions. */
  version: string
}

export interface Links {
  /** Each step whose function a dependency installs. */
  links: { manifest: Manifest; step: Step; dependency: Dependency }[]
  /** The dependencies on our functions that the metadata lacks. */
  added: Dependency[]
  warnings: string[]
}

/** Finds the dependency that installs each step's function. */
export function linkFunctions(pipelines: readonly Manifest[], options: LinkOptions): Links {
  const { others, registry, version } = options
  const listed = options.listed.filter(({ kind }) => kind === 'Function')
  const listedOurs = listed.filter(({ repository }) => functionInPackage(repository))
  const added = new Map<FunctionName, Dependency>()
  const links: Links['links'] = []
  const warnings = listedOurs
    .filter(({ repository }) => registry !== undefined && prefixOf(repository) !== registry)
    .map(({ repository }) => `--registry does not apply to ${repository}, which is listed as a dependency already`)

  function ours(name: FunctionName, refuse: (reason: string) => Error): Dependency {
    const known = listedOurs.find(({ repository }) => functionInPackage(repository) === name) ?? added.get(name)
    if (known) return known
    // The three are pushed together, so one that is listed shows where the others are.
    const sibling = registry === undefined ? listedOurs[0] : undefined
    const prefix = registry ?? (sibling && prefixOf(sibling.repository))
    if (!prefix) {
      throw refuse(
        `say where crossweave-${name} was pushed: pass --registry, or list it under dependsOn in crossplane.yaml`,
      )
    }
    const constraint = sibling && !sibling.version.startsWith('sha256:') ? sibling.version : compatibleWith(version)
    const dependency = dependencyOnOurs(name, prefix, constraint)
    added.set(name, dependency)
    return dependency
  }

  for (const manifest of pipelines) {
    for (const step of stepsOf(manifest.value)) {
      const place = manifest.placeOf([...step.path, 'functionRef', 'name'])
      const refuse = (reason: string) => new InputError(reason, place)
      const source = sourceOf(step, others)
      const named = functionNamedBy(step, source)
      const dependency =
        listed.find(({ name }) => name === step.functionName) ??
        listedAs(step, source, listed, refuse) ??
        (named && ours(named, refuse))
      if (dependency) links.push({ manifest, step, dependency })
      else warnings.push(`${formatPlace(place)}: ${notInstalled(step)}`)
    }
  }
  return { links, added: [...added.values()], warnings }
}

/** The package of the Function that the repository declares under a step's name. */
function sourceOf({ functionName }: Step, others: readonly Manifest[]): string | undefined {
  return others
    .filter(({ value }) => value.kind === 'Function' && textAt(value, ['metadata', 'name']) === functionName)
    .flatMap(({ value }) => textAt(value, ['spec', 'package']) ?? [])[0]
}

/** People call a function by the end of its path: `function-kcl` for `crossplane-contrib/function-kcl`. */
function listedAs(step: Step, source: string | undefined, listed: Dependency[], refuse: (reason: string) => Error) {
  const declared = listed.find(({ repository }) => source !== undefined && repository === repositoryOf(source))
  if (declared) return declared
  const [first, second] = listed.filter(
    ({ repository }) => dnsLabel(repository.replace(/.*\//, '')) === step.functionName,
  )
  if (!second || first?.repository === second.repository) return first
  throw refuse(`${step.functionName} could be either of two dependencies: write ${first?.name} or ${second.name}`)
}

function notInstalled(step: Step): string {
  const able = functionOf(step)
  const remedy = able ? `name crossweave-${able} here, list its package` : 'list its package'
  const problem = `no dependency installs ${step.functionName}, which step "${step.name}" calls`
  return `${problem}: ${remedy} under dependsOn in crossplane.yaml, or install it in each cluster yourself`
}

function prefixOf(repository: string): string | undefined {
  return /^(.+)\/crossweave-\w+$/.exec(repository)?.[1]
}
