import { countTracingSteps, isUsage, readGraph, secretPaths } from '@crossweave/graph'
import {
  decodeRequest,
  decodeResponse,
  encodeRequest,
  type FunctionRequest,
  type FunctionResponse,
  type JsonObject,
  type JsonValue,
  lazy,
  Severity,
  type WritableRequest,
} from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject } from '@crossweave/resource'
import type { Reconciled } from '../host/reconcile.ts'
import type { PipelineState } from '../host/run-pipeline.ts'
import type { RunFunction, Step } from '../host/steps.ts'
import { objectAt } from '../json.ts'
import { partsOf } from './by-text.ts'
import { ComputedValues } from './computed.ts'
import { hideWords } from './hide.ts'
import { leavesOf, PathSet } from './paths.ts'
import { mayLogIn, scrambleRequest } from './scramble-request.ts'
import { outputsOf } from './trace.ts'

/** What steps made of secrets without saying so. */
export interface Probed {
  /** The paths that each of the pipeline's states adds. */
  paths: FieldPath[][]
  /** Each message of a result or a condition that rests on a secret, with its masked form. */
  messages: Map<string, string>
}

type Written = [path: FieldPath, value: JsonValue]

/** Tells what of one step's answer rests on a secret. */
interface Detector {
  /** The path of the value, or of the map above it if a key does. */
  secretPathOf(...written: Written): FieldPath | undefined
  isSecretWord(word: string): boolean
}

/**
 * Finds what steps made of secrets without saying so, such as a hash in a template. Each such step is called again with
 * every secret changed, and whatever then comes out differently rests on one.
 *
 * `handed` are the observed fields that another XR filled with secrets, under `composite` or under `resources` and a
 * key. A script cannot know those as secrets, so with any of them scripts are called again too. So is one that fails,
 * as a library's error may quote a piece of a secret.
 */
export async function probeSecrets(
  run: RunFunction,
  { calls, states, fatal }: Pick<Reconciled, 'calls' | 'states' | 'fatal'>,
  handed: readonly FieldPath[],
): Promise<Probed> {
  const [observed, secret] = [PathSet.of(handed), new PathSet()]
  const probed: Probed = { paths: states.map(() => []), messages: new Map() }
  for (const [index, [step, call]] of [...calls].entries()) {
    const [before, after] = [states[index], states[index + 1]]
    if (!before || !after) break
    for (const path of secretPaths(readGraph(before.context))) secret.add(path)
    const isTraced = countTracingSteps(lazy(after.context)) > countTracingSteps(lazy(before.context))
    if (isTraced && handed.length === 0 && fatal?.step !== step) continue
    const [written, messages] = [writtenBetween(before, after), messagesOf(decodeResponse(call.response))]
    if (written.length === 0 && messages.length === 0) continue

    const request = decodeRequest(call.request)
    const changed = scrambleRequest(request, secret, observed)
    const detectors = [
      ...(changed ? [await bySecondCall(run, step, changed)] : []),
      ...(mayLogIn(request) && !isTraced ? [byLooks(request, before)] : []),
    ]
    const paths = detectors
      .flatMap(({ secretPathOf }) => written.map((each) => secretPathOf(...each)))
      .filter((path) => path !== undefined)
    for (const path of paths) secret.add(path)
    probed.paths[index + 1] = paths
    for (const message of messages) {
      const masked = hideWords(message, (word) => detectors.some(({ isSecretWord }) => isSecretWord(word)))
      if (masked !== message) probed.messages.set(message, masked)
    }
  }
  return probed
}

/** Usages hold only names and paths. */
function writtenBetween(before: PipelineState, after: PipelineState): Written[] {
  const [previous, outputs] = [outputsOf(before), outputsOf(after)]
  const resources = Object.entries(objectAt(outputs, 'resources')).filter(([, each]) => !isUsage(each as KubeObject))
  const leaves = leavesOf({ ...outputs, resources: Object.fromEntries(resources) })
  return leaves.filter(([path, value]) => getField(previous, path) !== value)
}

function messagesOf({ results, conditions }: FunctionResponse): string[] {
  return [...results, ...conditions].flatMap(({ message }) => message || [])
}

async function bySecondCall(run: RunFunction, step: Step, request: WritableRequest): Promise<Detector> {
  // With no answer to compare with, more is masked.
  const response = await run(step, encodeRequest(request))
    .then(decodeResponse)
    .catch(() => undefined)
  const hasFailed = !response || response.results.some(({ severity }) => severity === Severity.FATAL)
  const other: JsonObject = hasFailed ? {} : outputsOf(response)
  const otherWords = new Set((response ? messagesOf(response) : []).flatMap((message) => message.split(/\s+/)))
  // The step may fail or take another turn. What stands in its input or in the XR is plain all the same.
  const literals = JSON.stringify([step.input, request.observed?.composite?.resource])
  const isLiteral = (text: unknown) => literals.includes(JSON.stringify(String(text)).slice(1, -1))
  return {
    secretPathOf(path, value) {
      const twin = getField(other, path)
      if (twin !== undefined) return twin === value ? undefined : path
      const isMade = (key: string, at: FieldPath) => getField(other, at) === undefined && !isLiteral(key)
      return aboveKey(path, isMade) ?? (isLiteral(value) ? undefined : path)
    },
    isSecretWord: (word) => !otherWords.has(word) && !isLiteral(word),
  }
}

/** For credentials, which are not changed: a piece or a digest of one counts, and what looks random and was not given. */
function byLooks(request: FunctionRequest, before: PipelineState): Detector {
  const credentials = [...request.credentials.values()].flatMap((data) => [...data.values()])
  const secrets = credentials.map((bytes) => Buffer.from(bytes).toString()).flatMap((text) => [text, ...partsOf(text)])
  const xr = request.observed.composite?.resource.toJSON() ?? {}
  const live = [...request.observed.resources.values()].map(({ resource }) => resource.toJSON())
  const plain = () =>
    leavesOf([request.input?.toJSON() ?? {}, xr.spec ?? {}, outputsOf(before)]).map(([, each]) => each)
  const computed = new ComputedValues(secrets, [xr, ...live], plain)
  return {
    secretPathOf: (path, value) =>
      aboveKey(path, (key) => computed.includesKey(key)) ?? (computed.includes(path, value) ? path : undefined),
    isSecretWord: (word) => computed.includesWord(word),
  }
}

/** The path of the first map on the way whose key was made of a secret. A resource itself is never hidden whole. */
function aboveKey(path: FieldPath, isMade: (key: string, at: FieldPath) => boolean): FieldPath | undefined {
  const first = path[0] === 'resources' ? 3 : 1
  const found = path.findIndex(
    (key, depth) => depth >= first && typeof key === 'string' && isMade(key, path.slice(0, depth + 1)),
  )
  return found < 0 ? undefined : path.slice(0, found)
}
