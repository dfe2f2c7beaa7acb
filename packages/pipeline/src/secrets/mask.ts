import { isDeepStrictEqual } from 'node:util'
import { isUsage, readReason } from '@crossweave/graph'
import { type JsonObject, type JsonValue, lazy } from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject, keyOf } from '@crossweave/resource'
import type { FieldChange } from '../changes.ts'
import { conditionsOf } from '../host/conditions.ts'
import type { Reconciled } from '../host/reconcile.ts'
import { identityOf, isSecret } from '../host/store.ts'
import { objectAt, textAt } from '../json.ts'
import { endOf } from '../simulate/usages.ts'
import { isSecretPlace, secretsIn } from './by-shape.ts'
import { looksSecret, partsOf, type SecretTexts } from './by-text.ts'
import { ComputedValues } from './computed.ts'
import { hide, hideKeys, hideWords, type Judge, MASK } from './hide.ts'
import { leavesOf, PathSet } from './paths.ts'
import type { Probed } from './probe.ts'
import { dataOf, outputsOf, pathsIn, traceSecrets } from './trace.ts'

/** A shorter value, such as a port or a user's name, equals a connection detail without having come from it. */
const MIN_TELLING = 6

const USUAL_ROOT = /^(apiVersion|kind|metadata|spec|status|data|stringData|type)$/

export interface MaskInputs {
  /** The reconcile whose changes are shown. */
  reconciled: Reconciled
  /** The reconcile that wrote the live resources. A real cluster's is not known. */
  applied?: Reconciled
  /** The live composed resources by key. */
  live: ReadonlyMap<string, KubeObject>
  /** Every object that a step may have read. */
  objects: readonly JsonObject[]
  /** What `probeSecrets` found. */
  probed?: Probed
  /** Secrets that came from another XR, in this one's spec or in a nested XR's status. */
  handed?: readonly string[]
}

/** Hides secrets in what one reconcile changes and reports. It does no work until there is something to hide. */
export class Mask {
  readonly #inputs: MaskInputs

  readonly #given = once(() => {
    const { reconciled, objects, handed = [] } = this.#inputs
    const details = reconciled.connections.flatMap((connection) => [...connection.values()])
    return [
      ...objects.flatMap(secretsIn).flatMap(dataOf),
      ...details.flatMap((bytes) => [Buffer.from(bytes).toString(), Buffer.from(bytes).toString('base64')]),
      ...handed,
    ]
  })

  readonly #new = once(() => traceSecrets(this.#inputs.reconciled.states, this.#given(), this.#inputs.probed?.paths))

  /** Where the live resources are known to hold secrets. They may hold more. */
  readonly #oldPaths = once(() => {
    const { applied, live } = this.#inputs
    const paths = applied ? traceSecrets(applied.states, this.#given()).paths : new PathSet()
    for (const path of pathsInUsages(live)) paths.add(path)
    return paths
  })

  readonly #computed = once(() => {
    const { reconciled, live } = this.#inputs
    const { paths, texts } = this.#new()
    const plain = () => {
      const written = [...reconciled.desired].flatMap(([key, object]) => leavesOf(object, ['resources', key]))
      return [...written.filter(([path]) => !paths.covers(path)), ...leavesOf(reconciled.xr.spec)]
        .map(([, value]) => value)
        .filter((value) => texts.foundIn(value).length === 0)
    }
    const secrets = this.#given().flatMap((secret) => [secret, ...partsOf(secret)])
    return new ComputedValues(secrets, [reconciled.xr, ...live.values()], plain)
  })

  constructor(inputs: MaskInputs) {
    this.#inputs = inputs
  }

  /** The message of an event or an error. Nothing says where its words came from, so it is searched. */
  text(message: string): string {
    let masked = message
    for (const [said, shown] of this.#inputs.probed?.messages ?? []) masked = masked.replaceAll(said, () => shown)
    return this.#new().texts.replaceIn(masked, MASK)
  }

  /** A message that an earlier Composition left in a cluster, with what that may have computed from a secret. */
  liveText(message: string): string {
    return hideWords(this.text(message), (word) => !word.includes(MASK) && this.#computed().includesWord(word))
  }

  /** Whether the pipeline wrote a secret at a path, which starts with `status`, or with `resources` and a key. */
  covers(path: FieldPath): boolean {
    return this.#new().paths.covers(path)
  }

  /** The texts that the pipeline made of secrets, as far as they are long enough to be known again elsewhere. */
  madeTexts(): string[] {
    const last = this.#inputs.reconciled.states.at(-1)
    return leavesOf(last && outputsOf(last)).flatMap(([path, value]) =>
      typeof value === 'string' && value.length >= MIN_TELLING && this.covers(path) ? value : [],
    )
  }

  /** A whole object, for printing. `at` is `resources` and a key, or empty for the XR. */
  object(object: KubeObject, at: FieldPath): KubeObject {
    const { paths, texts } = this.#new()
    const side = { object, paths: paths.below(at) }
    const holdsSecret = (text: string) =>
      text.length >= MIN_TELLING && (texts.foundIn(text).length > 0 || this.text(text) !== text)
    const hides: Judge = (path, value) => {
      if (typeof value === 'object' || path[0] === 'apiVersion' || path[0] === 'kind') return false
      return isHidden(side, path, value) || (typeof value === 'string' && holdsSecret(value))
    }
    const conditions = conditionsOf(object).map((each) => ({
      ...each,
      ...(each.message && { message: this.text(each.message) }),
    }))
    const told = conditions.length > 0 ? { ...object, status: { ...objectAt(object, 'status'), conditions } } : object
    const isSecretKey = (path: FieldPath) =>
      holdsSecret(String(path.at(-1))) ||
      (path.length > 1 && side.paths.covers(path.slice(0, -1)) && !isSecretData(object, path))
    return hideKeys(hide(told, [], hides), [], isSecretKey) as KubeObject
  }

  /** The name of the resource with this key. */
  name(key: string, name: string | undefined): string | undefined {
    const written = lazy(this.#inputs.reconciled.states.at(-1)?.desired.resources.get(key)?.resource)
    const fields = ['name', 'generateName'].filter((field) => written.stringAt('metadata', field))
    return fields.some((field) => this.covers(['resources', key, 'metadata', field])) ? MASK : name
  }

  /** The changes to the resource with this key. For a replacement, `oldKey` is that of the object that it replaces. */
  fields(key: string, changes: readonly FieldChange[], oldKey = key): FieldChange[] {
    if (changes.length === 0) return []
    const desired = this.#inputs.reconciled.desired.get(key)
    const live = this.#inputs.live.get(oldKey)
    const isSame = live && desired && (oldKey !== key || identityOf(keyOf(live)) === identityOf(keyOf(desired)))
    const before = { object: isSame ? live : {}, paths: this.#oldPaths().below(['resources', oldKey]) }
    return this.#masked(changes, before, { object: desired ?? {}, paths: this.#new().paths.below(['resources', key]) })
  }

  /** The changes to the XR's status, whose paths start with `status`. */
  status(changes: readonly FieldChange[], before: JsonObject, after: JsonObject): FieldChange[] {
    if (changes.length === 0) return []
    return this.#masked(
      changes,
      { object: { status: before }, paths: this.#oldPaths() },
      { object: { status: after }, paths: this.#new().paths },
    )
  }

  #masked(changes: readonly FieldChange[], before: Side, after: Side): FieldChange[] {
    const isKnown = oldValueJudge(before, after, changes, this.#new().texts)
    // Where the old reconcile is known, so is what it made of secrets.
    const hidesOld: Judge = (path, value) =>
      isKnown(path, value) ||
      (!this.#inputs.applied && this.#computed().includes(path, value, getField(after.object, path)))
    const isOldSecretKey = (path: FieldPath) => {
      const key = path.at(-1)
      if (typeof key !== 'string' || path.length < 3 || getField(after.object, path) !== undefined) return false
      return this.#new().texts.foundIn(key).length > 0 || (!this.#inputs.applied && this.#computed().includesKey(key))
    }

    // No map lies above a key at the top, to be hidden in its place.
    const isStray = (key: string | number, depth: number) =>
      depth === 0 && !USUAL_ROOT.test(String(key)) && this.text(String(key)) !== key

    const masked: FieldChange[] = []
    for (const change of changes) {
      const { path } = change
      const secret = after.paths.above(path) ?? before.paths.above(path)
      // The keys below a secret path are secret too, so all changes there become one.
      if (secret && secret.length < path.length && !isSecretData(after.object, path)) {
        const at = path.slice(0, Math.max(1, secret.length))
        if (isDeepStrictEqual(masked.at(-1)?.path, at)) continue
        const [was, is] = [before, after].map(({ object }) => getField(object, at) !== undefined)
        masked.push({ path: at, ...(was && { before: MASK }), ...(is && { after: MASK }) })
        continue
      }
      masked.push({
        path: path.map((key, depth) => (isOldSecretKey(path.slice(0, depth + 1)) || isStray(key, depth) ? MASK : key)),
        ...(change.before !== undefined && {
          before: hideKeys(hide(change.before, path, hidesOld), path, isOldSecretKey),
        }),
        ...(change.after !== undefined && { after: hide(change.after, path, (...at) => isHidden(after, ...at)) }),
      })
    }
    return masked
  }
}

function once<T>(make: () => T): () => T {
  let value: T | undefined
  return () => (value ??= make())
}

/** A resource before or after a change, with the paths in it that are known to be secret. */
interface Side {
  object: JsonObject
  paths: PathSet
}

function isHidden({ object, paths }: Side, path: FieldPath, value: JsonValue): boolean {
  if (looksSecret(value)) return true
  // A switch such as `rotatePassword: true` is no secret.
  return paths.covers(path) || ((typeof value === 'string' || typeof value === 'number') && isSecretPlace(object, path))
}

/** A cluster does not record where a live value came from, so one is hidden on any sign of a secret. */
function oldValueJudge(before: Side, after: Side, changes: readonly FieldChange[], texts: SecretTexts): Judge {
  const hidden = new PathSet()
  for (const [path, value] of leavesOf(after.object)) if (isHidden(after, path, value)) hidden.add(path)
  const gainsSecret = changes.some((change) => change.before === undefined && hidden.overlaps(change.path))

  return (path, value) => {
    if (isHidden(before, path, value) || after.paths.covers(path)) return true
    if (typeof value === 'object') return false
    if (texts.foundIn(value).length > 0) return true
    // A secret that has been rotated is no longer known. It may be anywhere in a list that has shifted, or where the
    // new one is, or in a field that has gone as a secret one came.
    const list = outermostList(path)
    if (list && hidden.overlaps(list)) {
      return !leavesOf(getField(after.object, list), list).some(([at, shown]) => shown === value && !hidden.covers(at))
    }
    return hidden.overlaps(path) || (gainsSecret && getField(after.object, path) === undefined)
  }
}

/** The keys of a Secret's data are not secret, and tell which value changes. */
function isSecretData(object: JsonObject, [field]: FieldPath): boolean {
  return isSecret(object) && (field === 'data' || field === 'stringData')
}

function outermostList(path: FieldPath): FieldPath | undefined {
  const index = path.findIndex((segment) => typeof segment === 'number')
  return index < 0 ? undefined : path.slice(0, index)
}

/** The reason of a live Usage names the fields that the old Composition filled from a Secret or a connection detail. */
function pathsInUsages(live: ReadonlyMap<string, KubeObject>): FieldPath[] {
  const keys = new Map([...live].map(([key, object]) => [identityOf(keyOf(object)), key]))
  const mayTell = (object: KubeObject) =>
    isUsage(object) && / = (data|connection)\b/.test(textAt(object, ['spec', 'reason']) ?? '')
  return [...live.values()].filter(mayTell).flatMap((usage) => {
    const by = endOf(usage, 'by')
    const key = by && (keys.get(identityOf(by)) ?? keys.get(identityOf({ ...by, namespace: undefined })))
    if (key === undefined) return []
    const secretField = textAt(usage, 'spec.of.kind') === 'Secret' ? /^data\b/ : /^connection\b/
    const fields = readReason(textAt(usage, 'spec.reason')).fields.filter(({ from }) => secretField.test(from))
    return fields.flatMap(({ to }) => pathsIn(to)).map((path) => ['resources', key, ...path])
  })
}
