import { isUsage } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import { ApiError, firstFew, formatFieldPath, type KubeObject } from '@crossweave/resource'
import { checkObject, checkStatus, type KindSchema, type Verdict, type Violation } from '@crossweave/schemas'
import { formatPlace, InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Inputs } from '../host/scene.ts'
import { textAt } from '../json.ts'
import { catalogOf, type SchemaCatalog } from './catalog.ts'
import { listsFields } from './definitions.ts'
import { restsOn } from './rests-on.ts'
import { scopeProblem } from './scope.ts'
import { checkWritten } from './written.ts'

const MAX_LISTED = 20

type Resources = ReadonlyMap<string, KubeObject>

interface Fault {
  error: PipelineError
  /** Whether only values are wrong, as they may be until another resource has reported. */
  isInValues: boolean
}

/** Refuses what Crossplane and an API server would refuse of one XR and its resources. */
export class Admission {
  readonly #catalog: SchemaCatalog
  readonly #madeUp: () => readonly { value: JsonValue }[]
  readonly #isLenient: boolean
  readonly #isServerSide: boolean
  readonly #notes = new Set<string>()
  /** What was found in each resource as it was last desired. Most are the same in every round. */
  readonly #judged = new Map<string, { text: string; violations: Violation[] }>()

  constructor(inputs: Inputs, madeUp: () => readonly { value: JsonValue }[]) {
    this.#catalog = catalogOf(inputs)
    this.#madeUp = madeUp
    this.#isLenient = inputs.lenient ?? false
    this.#isServerSide = isServerSide(inputs.composition)
  }

  /** What could not be checked, and why. */
  get notes(): string[] {
    return [...this.#notes]
  }

  /** Throws an `InputError` with all that is wrong in an XR or a claim that a user wrote, or edited from `previous`. */
  admitInput(manifest: Manifest, previous?: KubeObject): void {
    const type = { apiVersion: String(manifest.value.apiVersion), kind: String(manifest.value.kind) }
    const definition = this.#isLenient ? undefined : this.#catalog.definitionOf(type)
    if (!definition) return
    const { mistakes, unchecked } = checkWritten(manifest, definition, previous)
    this.#noteUnchecked(type.kind, unchecked)
    const heading = `the ${definition.claims ? 'claim' : 'XR'} does not fit its XRD`
    const [first, second] = mistakes
    if (first && !second) throw new InputError(`${heading}: ${first.message}`, first.place)
    const lines = mistakes.map(({ place, message }) => `${formatPlace(place)}: ${message}`)
    if (first) throw new InputError(listed(heading, lines), { file: manifest.file })
  }

  /** Whether a kind's definition was given, and so may differ from the one that admitted its live objects. */
  isDefinedHere(object: KubeObject): boolean {
    const definition = this.#catalog.definitionOf(object)
    return definition !== undefined && listsFields(definition.manifest)
  }

  /** Throws the error of `faultIn`, if there is one. */
  async admitAll(desired: Resources, xr: KubeObject, live?: Resources): Promise<void> {
    const fault = await this.faultIn(desired, xr, live)
    if (fault) throw fault.error
  }

  /**
   * What would fail the whole reconcile, as a wrong version or scope, an unknown field and a wrong type do. The error
   * then lists what else is wrong too. What is `live` is not judged again.
   */
  async faultIn(desired: Resources, xr: KubeObject, live: Resources = new Map()): Promise<Fault | undefined> {
    if (this.#isLenient) return undefined
    // An XR that is written with no namespace may get one when it is applied, so only its schema can say that it has none.
    const isClusterScoped = !xr.metadata.namespace && (await this.#catalog.find(xr))?.isNamespaced === false
    const isXrNamespaced = xr.metadata.namespace ? true : isClusterScoped ? false : undefined
    const lines: string[] = []
    let isFatal = false
    let isInValues = true
    for (const [key, object] of desired) {
      const kind = await this.#catalog.find(object)
      const isServed = kind || live.get(key)?.apiVersion === object.apiVersion
      const unserved = isServed ? undefined : this.#catalog.whyUnserved(object)
      if (!kind && !unserved && !isUsage(object))
        this.#notes.add(`${object.kind} in ${object.apiVersion} has no schema here, so its fields were not checked`)
      const misplaced = unserved ?? (live.has(key) ? undefined : scopeProblem(object, kind, isXrNamespaced))
      const violations = this.#violationsOf(key, object, kind, live.get(key))
      const messages = [...(misplaced ? [misplaced] : []), ...violations.map(({ message }) => message)]
      lines.push(...messages.map((message) => `${key} (${object.kind}): ${message}`))
      isInValues &&= !misplaced && !violations.some(({ rule }) => rule === 'unknown')
      isFatal ||= misplaced !== undefined || (this.#isServerSide && violations.some(failsApply))
    }
    if (!isFatal) return undefined
    return { error: new PipelineError(listed('Crossplane could not apply the resources', lines)), isInValues }
  }

  /** Throws a 422 if an API server would. `object` is as it would be stored, and `live` as it is stored now. */
  async admit(key: string, object: KubeObject, { live }: { live?: KubeObject } = {}): Promise<void> {
    if (this.#isLenient) return
    const kind = await this.#catalog.find(object)
    const verdict = checkObject(object, kind, { previous: live, isServerSide: this.#isServerSide })
    const violations = this.#certain(verdict, key, object.kind)
    if (violations.length === 0) return
    const message = `${object.kind} "${object.metadata.name}" is invalid: ${violations.map((each) => each.message).join('; ')}`
    throw new ApiError(message, { code: 422, reason: 'Invalid' })
  }

  /** Throws a `PipelineError` if the XR's status does not fit its XRD. A field that is still missing may yet come. */
  admitStatus(xr: KubeObject): void {
    const definition = this.#isLenient ? undefined : this.#catalog.definitionOf(xr)
    if (!definition) return
    const violations = this.#certain(
      checkStatus(xr, definition, { isServerSide: this.#isServerSide }),
      xr.kind,
      xr.kind,
    )
    const lines = violations.filter(({ rule }) => rule !== 'missing').map(({ message }) => message)
    if (lines.length > 0)
      throw new PipelineError(listed(`Crossplane could not apply the status of the ${xr.kind}`, lines))
  }

  #violationsOf(key: string, object: KubeObject, kind: KindSchema | undefined, live?: KubeObject): Violation[] {
    const text = JSON.stringify(object)
    const earlier = this.#judged.get(key)
    if (earlier?.text === text) return earlier.violations
    // A given definition may be newer than the live object, and server-side apply reads unchanged fields by it too.
    const previous = this.isDefinedHere(object) ? undefined : live
    const found = this.#certain(
      checkObject(object, kind, { previous, isServerSide: this.#isServerSide }),
      key,
      object.kind,
    )
    // The rest depends on the fields that others have written.
    const violations = live ? found.filter(failsApply) : found
    this.#judged.set(key, { text, violations })
    return violations
  }

  /** A value that a simulated provider made up says nothing of the real one. */
  #certain({ violations, unchecked }: Verdict, owner: string, kind: string): Violation[] {
    this.#noteUnchecked(kind, unchecked)
    const madeUp = violations.length > 0 ? this.#madeUp().map(({ value }) => value) : []
    return violations.filter(({ rule, path, value, message }) => {
      const isDropped = rule === 'unknown' && !this.#isServerSide
      const isMadeUp = restsOn(value, madeUp)
      if (isDropped) this.#notes.add(`${owner}: an API server would drop a field, as ${message}`)
      if (isMadeUp) this.#notes.add(`${owner}: ${formatFieldPath(path)} was not checked, as it holds a made-up value`)
      return !isDropped && !isMadeUp
    })
  }

  #noteUnchecked(kind: string, unchecked: readonly string[]): void {
    for (const what of unchecked) this.#notes.add(`${kind}: could not check ${what}`)
  }
}

/** A Composition in Resources mode is applied by plain patches, from which unknown fields and nulls are dropped. */
export function isServerSide({ value }: Manifest): boolean {
  return textAt(value, 'spec.mode') !== 'Resources' && textAt(value, 'spec.pipeline[0].step') !== undefined
}

function failsApply({ rule }: Violation): boolean {
  return rule === 'unknown' || rule === 'type'
}

function listed(heading: string, lines: readonly string[]): string {
  return [`${heading}:`, ...firstFew(lines, MAX_LISTED).map((line) => `  - ${line}`)].join('\n')
}
