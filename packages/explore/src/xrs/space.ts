import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { compositeTypeOf } from '@crossweave/pipeline/render'
import { kindsIn } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'
import type { DefinedKind } from '@crossweave/schemas'
import fc from 'fast-check'
import { addIfNew } from '../seen.ts'
import { Builder } from './builder.ts'
import { addCompositionHints } from './composition-hints.ts'
import { Coverage } from './coverage.ts'
import { editsOf } from './edits.ts'
import { Hints } from './hints.ts'
import { interleave, Plan } from './plan.ts'
import { randomXrs } from './random.ts'
import { smallerXrs } from './shrink.ts'
import { type Change, childSlot, idOf, schemasIn } from './slots.ts'
import { addSourceHints } from './source-hints.ts'
import { Subject } from './subject.ts'

/** An XR that was given is of the right kind, and its XRD refuses it. */
export class InvalidExampleError extends InputError {}

export interface XrSources {
  xrd: Manifest
  /** With their scripts bundled. The first says which kind and version the XRs have. */
  compositions: readonly Manifest[]
  /** XRs or claims. There may be none. */
  examples?: readonly Manifest[]
  /** Whether to make XRs without a claim even where the examples or the Composition show that there always is one. */
  everyKind?: boolean
}

export interface XrCase {
  /** An XR or a claim, as a user would write it. */
  xr: JsonObject
  isExample: boolean
}

const METADATA_FIELDS = ['name', 'namespace', 'labels', 'annotations']
const MAX_EDITS = 200

/** The valid XRs of an XRD, in the order in which they are worth trying. The same sources always give the same XRs. */
export class XrSpace {
  /** Random combinations. */
  readonly arbitrary: fc.Arbitrary<XrCase>
  readonly #kinds: DefinedKind[]
  readonly #builder: Builder
  readonly #subjects = new Map<DefinedKind, Subject>()
  readonly #plans = new Map<DefinedKind, Plan>()
  readonly #examples: JsonObject[]
  readonly #main: Plan
  readonly #made: XrCase[] = []
  readonly #seen = new Set<string>()
  readonly #rest: Iterator<XrCase>

  constructor(sources: XrSources) {
    const { xrd, compositions, examples = [] } = sources
    this.#kinds = kindsFor(sources)
    const [composite, claim] = this.#kinds as [DefinedKind, DefinedKind?]
    const hints = hintsFor(composite, compositions)
    this.#examples = examples.map(({ value }) => value)
    this.#builder = new Builder(hints, this.#examples)
    for (const example of examples) this.#checkExample(example)

    const readsClaim = [...hints.mentioned].some((name) => /^claimRef$|^crossplane\.io\/claim-/.test(name))
    const [first] = this.#examples
    const main = first ? this.#kindOf(first) : claim && readsClaim ? claim : composite
    this.#main = this.#planFor(main, xrd)
    const hasOnlyClaims = main === claim && !sources.everyKind
    const others = this.#kinds.filter((kind) => kind !== main && !hasOnlyClaims).map((kind) => this.#planFor(kind, xrd))
    for (const example of this.#examples) this.#planFor(this.#kindOf(example), xrd)
    this.#rest = this.#plan(others)
    this.arbitrary = randomXrs(this.#main).map((xr) => ({ xr, isExample: false }))
  }

  /** All the systematic cases: the examples, the fullest and the least XR, each field's variations, and their pairs. */
  get planned(): XrCase[] {
    this.plannedAt(Infinity)
    return this.#made
  }

  /** Makes no more of the planned cases than it must. */
  plannedAt(index: number): XrCase | undefined {
    while (this.#made.length <= index) {
      const next = this.#rest.next()
      if (next.done) break
      this.#made.push(next.value)
    }
    return this.#made[index]
  }

  /** Whether an XR is one of the planned cases that have been made so far. */
  isPlanned(xr: JsonObject): boolean {
    return this.#seen.has(idOf(xr))
  }

  /** A planned case, or a random one once those are used up. */
  caseAt(index: number, seed: number): XrCase {
    const sample = () => fc.sample(this.arbitrary, { seed: seed + Math.imul(index, 7919), numRuns: 1, unbiased: true })
    return this.plannedAt(index) ?? (sample()[0] as XrCase)
  }

  /** Valid XRs that are simpler than this one, the boldest first. Going from one to the next comes to an end. */
  smaller(xr: JsonObject): Iterable<JsonObject> {
    return smallerXrs(xr, this.#planOf(xr))
  }

  /** The XR after each edit of one field of its spec that the API server would accept. */
  edits(xr: JsonObject): JsonObject[] {
    return this.#editsOf(xr)
      .slice(0, MAX_EDITS)
      .map((change) => this.#edited(xr, change))
      .filter((edited) => edited !== undefined)
  }

  editOf(xr: JsonObject, seed: number): JsonObject | undefined {
    const changes = this.#editsOf(xr)
    const [start = 0] = fc.sample(fc.nat(), { seed, numRuns: 1, unbiased: true })
    for (let count = 0; count < Math.min(changes.length, MAX_EDITS); count++) {
      const edited = this.#edited(xr, changes[(start + count) % changes.length] as Change)
      if (edited) return edited
    }
    return undefined
  }

  /** Whether the API server would accept an XR or a claim, or with `previous` an edit of one. */
  accepts(xr: JsonObject, previous?: JsonObject): boolean {
    return this.#subjectFor(this.#kindOf(xr)).violations(xr, previous).length === 0
  }

  coverage(): Coverage {
    return new Coverage(childSlot(this.#main.subject.root, 'spec').schema)
  }

  neverVaried(tried: Iterable<JsonObject>): string[] {
    const coverage = this.coverage()
    for (const xr of tried) coverage.add(xr)
    return coverage.neverVaried()
  }

  /** The rules and formats of the XRD that the XRs so far could not be checked against. */
  get unchecked(): string[] {
    return [...new Set([...this.#subjects.values()].flatMap(({ unchecked }) => [...unchecked]))]
  }

  *#plan(others: Plan[]): Generator<XrCase> {
    const isNew = (xr: JsonObject) => addIfNew(this.#seen, idOf(xr))
    for (const xr of this.#examples) if (isNew(xr)) yield { xr, isExample: true }
    const { base, full, least } = this.#main
    const ofOthers = others.flatMap((plan) => [plan.full, plan.least])
    for (const source of [[base, full, least], interleave(this.#main.xrs(), ofOthers)]) {
      for (const xr of source) if (isNew(xr)) yield { xr, isExample: false }
    }
  }

  #editsOf(xr: JsonObject): Change[] {
    return editsOf(xr, this.#planOf(xr).subject)
  }

  #edited(xr: JsonObject, change: Change): JsonObject | undefined {
    const edited = this.#planOf(xr).subject.change(xr, [change], 20)
    return edited && idOf(edited) !== idOf(xr) && this.accepts(edited, xr) ? edited : undefined
  }

  #checkExample(example: Manifest): void {
    const { apiVersion, kind } = example.value
    if (!this.#kinds.some((each) => each.kind === kind && each.apiVersion === apiVersion)) {
      const wanted = `${this.#kinds.map((each) => each.kind).join(' or ')} in ${this.#kinds[0]?.apiVersion}`
      throw new InputError(
        `expected a ${wanted}, but found ${kind ?? 'no kind'} in ${apiVersion ?? 'no apiVersion'}`,
        example.placeOf(['kind']),
      )
    }
    const [violation] = this.#subjectFor(this.#kindOf(example.value)).violations(example.value)
    if (violation)
      throw new InvalidExampleError(
        `this ${kind} breaks its XRD: ${violation.message}`,
        example.placeOf(violation.path),
      )
  }

  #kindOf(xr: JsonObject): DefinedKind {
    return (this.#kinds.find(({ kind }) => kind === xr.kind) ?? this.#kinds[0]) as DefinedKind
  }

  #planOf(xr: JsonObject): Plan {
    return this.#plans.get(this.#kindOf(xr)) ?? this.#main
  }

  #subjectFor(kind: DefinedKind): Subject {
    const subject = this.#subjects.get(kind) ?? new Subject(kind, this.#builder)
    this.#subjects.set(kind, subject)
    return subject
  }

  #planFor(kind: DefinedKind, xrd: Manifest): Plan {
    const known = this.#plans.get(kind)
    if (known) return known
    const subject = this.#subjectFor(kind)
    const example = this.#examples.find((each) => each.kind === kind.kind)
    const base = example && asWritten(example)
    const bare = {
      apiVersion: kind.apiVersion,
      kind: kind.kind,
      metadata: {
        name: getField(base, 'metadata.name') ?? 'example',
        ...(kind.isNamespaced && { namespace: getField(base, 'metadata.namespace') ?? 'default' }),
      },
      spec: this.#builder.least(childSlot(subject.root, 'spec')),
    }
    const least = subject.change(bare, [], 2000) ?? base
    if (!least) {
      const reason = `could not make a valid ${kind.kind}, as ${subject.violations(bare)[0]?.message}; give an example to start from`
      throw new InputError(reason, xrd.placeOf(['spec', 'versions']))
    }
    const plan = new Plan(subject, base ?? least, least)
    this.#plans.set(kind, plan)
    return plan
  }
}

/** The XR's kind, and then its claim's. */
function kindsFor({ xrd, compositions: [composition] }: XrSources): DefinedKind[] {
  const all = kindsIn(xrd)
  const type = composition ? compositeTypeOf(composition) : all[0]
  const kinds = all.filter((each) => each.apiVersion === type?.apiVersion && (each.claims ?? each.kind) === type.kind)
  if (kinds.length > 0) return kinds
  const reason = `this XRD does not serve ${type?.kind} in ${type?.apiVersion}, which the Composition is for`
  throw new InputError(reason, xrd.placeOf(['spec', 'names', 'kind']))
}

function hintsFor({ schema }: DefinedKind, compositions: readonly Manifest[]): Hints {
  const schemas = [...schemasIn(schema.properties?.get('spec') ?? {})]
  const own = schemas.flatMap(({ properties }) => [...(properties?.keys() ?? [])])
  const fields = new Set([...own, ...METADATA_FIELDS.map((name) => `metadata.${name}`)])
  const hints = new Hints()
  for (const { value } of compositions) addCompositionHints(value, fields, hints)
  const named = schemas.flatMap(({ properties = [] }) => [...properties])
  for (const [name, { rules = [], items }] of [
    ['xr', schema] as const,
    ['spec', schemas[0] ?? {}] as const,
    ...named,
  ]) {
    for (const { rule } of [...rules, ...(items?.rules ?? [])]) {
      addSourceHints(rule.replace(/\bself\b/g, name).replace(/\bsize\(/g, 'len('), fields, hints)
    }
  }
  return hints
}

/** Without what a cluster adds. */
function asWritten({ status, metadata, ...rest }: JsonObject): JsonObject {
  const kept = Object.entries(isObject(metadata) ? metadata : {}).filter(([name]) => METADATA_FIELDS.includes(name))
  return { ...rest, metadata: { name: 'example', ...Object.fromEntries(kept) }, spec: rest.spec ?? {} }
}
