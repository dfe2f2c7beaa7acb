import type { JsonObject } from '@crossweave/proto'
import { apiGroup, compare, hasLabels, type KubeObject } from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, objectsAt, textAt } from '../json.ts'
import { machineryField } from './machinery.ts'

export interface Type {
  apiVersion: string
  kind: string
}

/** A manifest may be unfit for use, as when its script does not compile. That matters only once it is chosen. */
export type Included = Manifest & { readonly failure?: Error }

/** `rivals` are the names of other Compositions that fit as well. Crossplane would take any of them, at random. */
export type Selection = { composition: Manifest; rivals: string[] } | { problem: string }

const XRD = 'CompositeResourceDefinition'

/** The XRDs and Compositions that a cluster would have. Of two with one name, the later counts. */
export class Catalog {
  readonly #compositions = new Map<string, Included[]>()
  readonly #definitions = new Map<string, Included>()

  constructor(manifests: readonly Included[]) {
    const compositions = new Map<string, Included>()
    for (const manifest of manifests) {
      const { value } = manifest
      if (value.kind === 'Composition') compositions.set(nameOf(manifest), manifest)
      if (value.kind !== XRD) continue
      for (const names of ['names', 'claimNames']) {
        const kind = textAt(value, ['spec', names, 'kind'])
        if (kind) this.#definitions.set(idOf({ apiVersion: `${textAt(value, 'spec.group')}/`, kind }), manifest)
      }
    }
    for (const [, composition] of [...compositions].sort(([a], [b]) => compare(a, b))) {
      const id = idOf(compositeTypeOf(composition))
      this.#compositions.set(id, [...(this.#compositions.get(id) ?? []), composition])
    }
  }

  /** The XRD of an XR or of a claim. */
  definitionOf(type: Type): Manifest | undefined {
    const definition = this.#definitions.get(idOf(type))
    if (!definition) return undefined
    const paths = ['names', 'claimNames'].map((names) => ['spec', names, 'kind'])
    checkSpelling(definition, paths, type.kind)
    return usable(definition)
  }

  /** Whether there is any Composition for an XR or a claim of this type. */
  composes(type: Type): boolean {
    return this.#compositions.has(idOf(xrTypeOf(type, this.#definitions.get(idOf(type)))))
  }

  /**
   * The Composition for an XR or a claim, as Crossplane selects it: the XRD's enforced one, the one that is named, the
   * XRD's default unless there is a selector, or any that has the selector's labels. Nothing if its kind has none.
   */
  select(object: KubeObject): Selection | undefined {
    const xrd = this.definitionOf(object)
    const type = xrTypeOf(object, xrd)
    const ofKind = this.#compositions.get(idOf(type))
    if (!ofKind) return undefined
    for (const each of ofKind) checkSpelling(each, [['spec', 'compositeTypeRef', 'kind']], type.kind)
    const fitting = ofKind.filter((each) => compositeTypeOf(each).apiVersion === type.apiVersion)
    const what = `${type.kind} in ${type.apiVersion}`
    if (fitting.length === 0) return { problem: `no Composition is for ${what}, only for other versions` }
    const others = `; there ${fitting.length > 1 ? 'are' : 'is'} ${fitting.map(nameOf).join(', ')}`

    const { why, name } = namedFor(object, xrd) ?? {}
    if (name !== undefined) {
      const named = fitting.find((each) => nameOf(each) === name)
      if (named) return { composition: usable(named), rivals: [] }
      return { problem: `${why} the Composition "${name}", and none of that name is for ${what}${others}` }
    }

    const labels = selectedLabels(object)
    const [first, ...rivals] = fitting.filter(({ value }) => hasLabels(value, labels))
    if (first) return { composition: usable(first), rivals: rivals.map(nameOf) }
    const wanted = Object.entries(labels).map(([label, value]) => `${label}=${value}`)
    return { problem: `no Composition for ${what} is labelled ${wanted.join(', ')}${others}` }
  }

  /** For the XR that a command is about, where a guess would answer another question than was asked. */
  selectOnly(xr: Manifest): Manifest {
    const selection = this.select(kubeObjectOf(xr))
    if (selection && 'composition' in selection && selection.rivals.length === 0) return selection.composition
    const reason = !selection
      ? `found no Composition for ${xr.value.kind} in ${xr.value.apiVersion}`
      : 'problem' in selection
        ? selection.problem
        : `${describeRivals(selection)}: give the file of the one that you mean`
    throw new InputError(reason, xr.placeOf(['kind']))
  }
}

/** The Composition that an XR or a claim gets by name, and what names it. With none, labels decide. */
export function namedFor(xr: JsonObject, xrd: Manifest | undefined) {
  const defaultName = textAt(xrd?.value, 'spec.defaultCompositionRef.name')
  return [
    { why: 'its XRD enforces', name: textAt(xrd?.value, 'spec.enforcedCompositionRef.name') },
    { why: 'it names', name: textAt(machineryField(xr, 'compositionRef'), 'name') },
    {
      why: 'its XRD defaults to',
      name: machineryField(xr, 'compositionSelector') ? undefined : defaultName,
      isDefault: true,
    },
  ].find(({ name }) => name !== undefined)
}

export function selectedLabels(xr: JsonObject): Record<string, string> {
  return objectAt(machineryField(xr, 'compositionSelector'), 'matchLabels') as Record<string, string>
}

/** Says that a cluster would run another Composition for this XR or claim. The one that was given runs all the same. */
export function describeOtherChoice(
  xr: JsonObject,
  composition: Manifest,
  xrd: Manifest | undefined,
): string | undefined {
  const named = namedFor(xr, xrd)
  if (!named || named.isDefault || named.name === nameOf(composition)) return undefined
  return `a cluster would not run the Composition "${nameOf(composition)}" for this ${xr.kind}, as ${named.why} "${named.name}"`
}

export function describeRivals({ composition, rivals }: { composition: Manifest; rivals: string[] }): string {
  return `Crossplane would choose at random among the Compositions ${[nameOf(composition), ...rivals].join(', ')}`
}

export function compositeTypeOf({ value }: Manifest): Type {
  const at = (field: string) => textAt(value, ['spec', 'compositeTypeRef', field]) ?? ''
  return { apiVersion: at('apiVersion'), kind: at('kind') }
}

export function nameOf({ value }: Manifest): string {
  return textAt(value, 'metadata.name') ?? ''
}

/** Crossplane reconciles an XR in its XRD's referenceable version, whichever one it was written in. */
function xrTypeOf({ apiVersion, kind }: Type, xrd: Manifest | undefined): Type {
  const version = objectsAt(xrd?.value, 'spec.versions').find(({ referenceable }) => referenceable === true)?.name
  return {
    apiVersion: version ? `${apiGroup(apiVersion)}/${version}` : apiVersion,
    kind: textAt(xrd?.value, 'spec.names.kind') ?? kind,
  }
}

/** Equal for kinds that differ by a slip, such as in case. No cluster has two of those, and to pass one over would hide it. */
function idOf({ apiVersion, kind }: Type): string {
  const letters = String(kind).normalize('NFKC').replace(/\W/g, '')
  return `${letters}.${apiGroup(String(apiVersion))}`.toLowerCase()
}

function checkSpelling(manifest: Manifest, paths: string[][], kind: string): void {
  if (paths.some((path) => textAt(manifest.value, path) === kind)) return
  const isNear = (each: string[]) =>
    idOf({ apiVersion: '', kind: textAt(manifest.value, each) ?? '' }) === idOf({ apiVersion: '', kind })
  const path = paths.find(isNear) ?? []
  const reason = `the kind is ${JSON.stringify(textAt(manifest.value, path))} here, but ${JSON.stringify(kind)} where it is used`
  throw new InputError(reason, manifest.placeOf(path))
}

function usable(manifest: Included): Manifest {
  if (manifest.failure) throw manifest.failure
  return manifest
}
