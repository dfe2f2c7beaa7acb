import type { JsonObject } from '@crossweave/proto'
import { controllerOf, getField, type KubeObject, keyOf, type Reader, setField, stableUid } from '@crossweave/resource'
import type { KindSchema } from '@crossweave/schemas'
import { kubeObjectOf, optional, optionalTexts, required } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, objectsAt, textAt } from '../json.ts'
import { unservedBy } from '../schemas/definitions.ts'
import { referenceList } from './association.ts'
import { compositeTypeOf, type Included, nameOf, type Type } from './catalog.ts'
import { compositeFor, isClaimFor } from './claim.ts'
import { applyDefinition } from './definition.ts'
import { machineryPath } from './machinery.ts'
import { COMPOSITE_LABEL } from './naming.ts'
import { findBound, sortObserved } from './observed.ts'
import { entriesOf } from './resources-mode.ts'
import { compositionSteps, type RunFunction, type Step } from './steps.ts'

/** What any pipeline runs against. */
export interface Surroundings {
  run: RunFunction
  /** Makes the second calls that find secrets, where `run` must not see them. */
  probe?: RunFunction
  /** Objects that steps may ask for, and the Secrets that hold their credentials. */
  required?: readonly Manifest[]
  /** OpenAPI v3 documents, for steps that ask for schemas. */
  schemas?: readonly JsonObject[]
  /** The Compositions, XRDs and CRDs of nested XRs and resources. */
  included?: readonly Included[]
  /** Gives a kind's CRD or XRD from the project's types folder. */
  stored?(type: Type): Manifest | undefined
  /** Gives a kind's schema from OpenAPI, in place of `schemas` and of a `cluster` whose objects are not to be read. */
  served?(type: Type): Promise<KindSchema | undefined>
  /** Applies what an API server would refuse, so that `check` can report all of it itself. */
  lenient?: boolean
  /** The context that the first step gets. */
  context?: JsonObject
  /** A live cluster, read for whatever `required` and `schemas` lack. */
  cluster?: Reader & { openApi?(apiVersion: string): Promise<JsonObject> }
}

export interface Inputs extends Surroundings {
  /** An XR, or a claim for one. */
  xr: Manifest
  composition: Manifest
  xrd?: Manifest
  /** Live composed resources, those of nested XRs too, and their connection Secrets. The output of `render` will do. */
  observed?: readonly Manifest[]
  /** Whether the XR is a legacy one, where neither an XRD nor its own fields tell. */
  legacy?: boolean
}

/** Inputs that have been checked against each other. */
export interface Scene {
  /** As the user gave it, or as Crossplane makes it of the claim, with its XRD's defaults. */
  given: KubeObject
  /** What the user gave, if that is a claim. */
  claim?: KubeObject
  /** As Crossplane shows it to the first step. */
  xr: KubeObject
  legacy: boolean
  steps: Step[]
  /** What its XRD says of the XR's fields. Empty without one. */
  schema: JsonObject
  /** The only connection details that the XR publishes, if its XRD lists any. */
  connectionKeys: string[]
  observed: Map<string, KubeObject>
  /** Every other object that exists. */
  others: KubeObject[]
}

const LEGACY_FIELDS = ['resourceRefs', 'claimRef', 'compositionRef', 'compositionSelector']

/**
 * `crossplane render` takes an XR as it is written, and as a modern one unless an XRD says otherwise. With `asApplied`,
 * the XR is what a cluster would make of it: legacy if it has legacy fields, and in `default` if it needs a namespace.
 */
export function setScene(inputs: Inputs, { asApplied }: { asApplied: boolean }): Scene {
  const { composition, xrd } = inputs
  const { given, claim } = readComposite(inputs)
  const scope = xrd && applyDefinition(given, xrd, { dropNulls: asApplied })
  const looksLegacy = !given.metadata.namespace && LEGACY_FIELDS.some((field) => getField(given, ['spec', field]))
  const legacy = scope ? scope === 'Legacy' : claim !== undefined || (inputs.legacy ?? (asApplied && looksLegacy))
  if (claim && xrd && !legacy) {
    const reason = `only an XRD whose scope is LegacyCluster has claims, and this one's is ${scope}`
    throw new InputError(reason, xrd.placeOf(['spec', 'claimNames']))
  }
  checkFit({ ...inputs.xr, value: given }, inputs, machineryPath(legacy))

  const xr = structuredClone(given)
  if (asApplied && scope === 'Namespaced') xr.metadata.namespace ||= 'default'
  if (asApplied && scope && scope !== 'Namespaced') delete xr.metadata.namespace
  const steps = stepsOf(composition)
  const entries = entriesOf(steps)
  const { observed, others, previous } = sortObserved(inputs.observed ?? [], xr, entries)
  const owner = [...observed.values()].map(controllerOf).find(Boolean)
  xr.metadata.uid ||= owner?.uid ?? stableUid(keyOf(xr))
  if (!xr.status && previous?.status) xr.status = previous.status
  if (entries && previous && referenceList(xr).length === 0) {
    setField(xr, [...machineryPath(legacy), 'resourceRefs'], referenceList(previous))
  }
  if (!xr.metadata.labels?.[COMPOSITE_LABEL]) setField(xr, ['metadata', 'labels', COMPOSITE_LABEL], keyOf(xr).name)
  const name = required(composition, ['metadata', 'name'], 'text')
  setField(xr, [...machineryPath(legacy), 'compositionRef'], { name })
  const secretsNamespace = optional(composition, ['spec', 'writeConnectionSecretsToNamespace'], 'text')
  if (legacy && secretsNamespace && !getField(xr, 'spec.writeConnectionSecretToRef')) {
    setField(xr, 'spec.writeConnectionSecretToRef', { name: xr.metadata.uid, namespace: secretsNamespace })
  }

  const version = objectsAt(xrd?.value, 'spec.versions').find((each) => xr.apiVersion.endsWith(`/${each.name}`))
  return {
    given,
    claim,
    xr,
    legacy,
    steps,
    schema: objectAt(version, 'schema.openAPIV3Schema'),
    connectionKeys: xrd ? (optional(xrd, ['spec', 'connectionSecretKeys'], 'a list') ?? []).map(String) : [],
    observed,
    others: [...(inputs.required ?? []).map(kubeObjectOf), ...others],
  }
}

function readComposite({ xr, composition, xrd, observed = [] }: Inputs): Pick<Scene, 'given' | 'claim'> {
  const written = kubeObjectOf(xr)
  optional(xr, ['spec'], 'a map')
  const type = compositeTypeOf(composition)
  const isClaimKind = written.kind === textAt(xrd?.value, 'spec.claimNames.kind')
  const unserved = isClaimKind && unservedBy(xrd, written)
  if (unserved) throw new InputError(`the claim's version is wrong, as ${unserved}`, xr.placeOf(['apiVersion']))
  if (!isClaimFor(written, type, xrd)) return { given: written }
  optional(xr, ['spec', 'resourceRef'], 'a map')
  if (optional(xr, ['spec', 'writeConnectionSecretToRef'], 'a map')) {
    required(xr, ['spec', 'writeConnectionSecretToRef', 'name'], 'text')
  }
  written.metadata.namespace ||= 'default'
  written.metadata.uid ||= stableUid(keyOf(written))
  return { given: compositeFor(written, type, { xrd, live: findBound(observed, written, type) }), claim: written }
}

// Many XRs of a run may have one Composition, and functions keep what they learn by step.
const knownSteps = new WeakMap<Manifest, Step[]>()

function stepsOf(composition: Manifest): Step[] {
  const steps = knownSteps.get(composition) ?? compositionSteps(composition)
  knownSteps.set(composition, steps)
  return steps
}

function checkFit(xr: Manifest, { composition, xrd }: Inputs, machinery: string[]): void {
  for (const field of ['kind', 'apiVersion']) {
    const path = ['spec', 'compositeTypeRef', field]
    const wanted = required(composition, path, 'text')
    if (wanted === xr.value[field]) continue
    const reason = `this Composition is for the ${field} ${wanted}, but the XR in ${xr.file} has ${xr.value[field]}`
    const mayBeClaim = field === 'kind' && !xrd && xr.value.apiVersion === compositeTypeOf(composition).apiVersion
    throw new InputError(mayBeClaim ? `${reason}; if that is a claim, give its XRD` : reason, composition.placeOf(path))
  }
  optional(xr, machinery, 'a map')
  // An enforced Composition or one that is named takes no notice of the selector.
  const chosen =
    textAt(xrd?.value, 'spec.enforcedCompositionRef.name') ?? textAt(xr.value, [...machinery, 'compositionRef', 'name'])
  if (chosen === nameOf(composition)) return
  const selector = [...machinery, 'compositionSelector', 'matchLabels']
  const labels = optionalTexts(composition, ['metadata', 'labels'])
  for (const [label, value] of Object.entries(optionalTexts(xr, selector) ?? {})) {
    if (labels?.[label] === value) continue
    const reason = `the XR selects a Composition labelled ${label}=${value}, which the one in ${composition.file} is not`
    throw new InputError(reason, xr.placeOf([...selector, label]))
  }
}
