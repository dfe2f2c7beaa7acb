import { countTracingSteps, type Edge, isOwnKey, readGraph, secretPaths } from '@crossweave/graph'
import { type JsonObject, lazy, toJson } from '@crossweave/proto'
import { type FieldPath, getField, parseFieldPath } from '@crossweave/resource'
import { connectionText } from '../host/connection.ts'
import type { PipelineState } from '../host/run-pipeline.ts'
import { objectAt } from '../json.ts'
import { passwordAt, secretsIn } from './by-shape.ts'
import { looksSecret, SecretTexts } from './by-text.ts'
import { leavesOf, PathSet } from './paths.ts'

/** Where the secrets are after a pipeline's last step. */
export interface Trace {
  /** Each starts with `resources` and a key, `status`, `connection` or `context`, as in the graph. */
  paths: PathSet
  /** The secrets that were given, and what steps made of them. */
  texts: SecretTexts
}

/**
 * Follows secrets through a pipeline, judging each value at the step that wrote it. A step that traces secrets names
 * their paths in its graph, and is believed. What any other step wrote is searched for the text of every known secret.
 * `probed` has further paths for each state.
 */
export function traceSecrets(
  states: readonly PipelineState[],
  given: readonly string[],
  probed: readonly (readonly FieldPath[])[] = [],
): Trace {
  const texts = new SecretTexts()
  for (const text of given) texts.add(text)
  // A tracing step cannot know a secret that reaches it unmarked, so its values are searched for these.
  const unmarked = new SecretTexts()
  let previous = { json: {} as JsonObject, paths: new PathSet(), tracingSteps: 0 }

  for (const [index, state] of states.entries()) {
    const json = outputsOf(state)
    const graph = readGraph(state.context)
    const tracingSteps = countTracingSteps(lazy(state.context))
    const isTraced = tracingSteps > previous.tracingSteps
    const paths = PathSet.of([...secretPaths(graph), ...(probed[index] ?? [])])
    for (const path of probed[index] ?? []) {
      for (const [, value] of leavesOf(getField(json, path))) if (typeof value === 'string') unmarked.add(value)
    }
    for (const secret of secretsIn(json)) for (const text of dataOf(secret)) texts.add(text)

    const leaves = leavesOf(json)
    const written = leaves.filter(([path, value]) => getField(previous.json, path) !== value)
    // A step may drop the graph, or rewrite it, and leave the value where it was.
    for (const [path, value] of leaves) {
      // The whole map stays secret, as its keys may be.
      const secret = previous.paths.above(path)
      if (secret && getField(previous.json, path) === value) paths.add(secret)
    }
    for (const [path, value] of written) {
      if (typeof value !== 'string') continue
      const isNamed = paths.covers(path)
      // An untraced step hands on an earlier step's graph, which says nothing about what it wrote itself.
      if (isNamed && (isTraced || !previous.paths.covers(path))) texts.add(value)
      // The next reconcile reads the XR's status back with no mark on it.
      if (isNamed && path[0] === 'status') unmarked.add(value)
      // A password that the step made itself, or took from the XR, comes from no secret.
      const made = isNamed ? undefined : passwordAt(json, path, value)
      if (made) unmarked.add(made)
    }
    for (const [path, value] of written) {
      const found = isTraced
        ? unmarked.foundIn(value)
        : [...texts.foundIn(value), ...(looksSecret(value) ? [value] : [])]
      if (found.length > 0) paths.add(path)
      if (!isTraced) for (const text of found) unmarked.add(text)
    }
    addCopies(paths, graph.edges)
    previous = { json, paths, tracingSteps }
  }
  return { paths: previous.paths, texts }
}

/** A Secret's values as text. */
export function dataOf(secret: JsonObject): string[] {
  const encoded = Object.values(objectAt(secret, 'data')).map((text) => Buffer.from(String(text), 'base64').toString())
  return [...encoded, ...Object.values(objectAt(secret, 'stringData')).map(String)]
}

/** A path from an edge or a Usage's reason. Anyone may have written it, so one that cannot be parsed gives nothing. */
export function pathsIn(text: string): FieldPath[] {
  try {
    return [text === '' ? [] : parseFieldPath(text)]
  } catch {
    return []
  }
}

/** What a step has desired so far, in the shape that the graph's paths assume. */
export function outputsOf(state: PipelineState): JsonObject {
  const outputs = knownOutputs.get(state) ?? readOutputs(state)
  knownOutputs.set(state, outputs)
  return outputs
}

const knownOutputs = new WeakMap<PipelineState, JsonObject>()

function readOutputs({ desired, context }: PipelineState): JsonObject {
  const resources = [...desired.resources].map(([key, { resource }]) => [key, lazy(resource).toJSON()])
  return {
    resources: Object.fromEntries(resources),
    status: lazy(desired.composite?.resource).structAt('status')?.toJSON() ?? {},
    connection: connectionText(desired.composite?.connectionDetails ?? new Map()),
    context: Object.fromEntries(
      [...lazy(context).keys()].flatMap((key) =>
        isOwnKey(key) ? [] : [[key, toJson(lazy(context).get(key)) ?? null]],
      ),
    ),
  }
}

/** A secret that was written to one resource is read back from the cluster with no mark on it. Its edge still tells. */
function addCopies(paths: PathSet, edges: readonly Edge[]): void {
  const copies = edges.flatMap(({ by, of, fields }) =>
    'resource' in of
      ? fields.flatMap(({ to, from }) =>
          pathsIn(to).map((path) => ({
            to: ['resources', by, ...path],
            // A provider reports most of what it was given.
            from: pathsIn(from.replace(/^status\.atProvider\b/, 'spec.forProvider')).map((source) => [
              'resources',
              of.resource,
              ...source,
            ]),
          })),
        )
      : [],
  )
  const next = () => copies.find(({ to, from }) => !paths.covers(to) && from.some((path) => paths.overlaps(path)))
  for (let copy = next(); copy; copy = next()) paths.add(copy.to)
}
