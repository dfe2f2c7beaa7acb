import { isUsage } from '@crossweave/graph'
import type { ClusterReader } from '@crossweave/kubernetes'
import { apiGroup, type KubeObject } from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { DELETION_ATTEMPT } from '../simulate/usages.ts'
import { describeWanted, findLeftovers, findSubject, Kinds, readingsOf, type Wanted } from './find.ts'
import { maskMessages } from './messages.ts'
import { type Cause, type ExplainedObject, type Explanation, REASONS } from './model.ts'
import { explainDeletion } from './not-gone.ts'
import { explainReadiness } from './not-ready.ts'
import { type Node, Survey } from './survey.ts'

/**
 * Why a live XR or claim is not Ready, or not gone. `wanted` is its `[kind/][namespace/]name`, or a copy of it. All is
 * told from the objects in the cluster: no pipeline is run.
 */
export async function explain(
  cluster: ClusterReader,
  wanted: string | Manifest,
  namespace?: string,
): Promise<Explanation> {
  const kinds = await Kinds.of(cluster)
  const readings =
    typeof wanted === 'string'
      ? readingsOf(wanted, namespace, kinds)
      : readingsOfCopy(kubeObjectOf(wanted), namespace, kinds)
  const survey = new Survey(cluster, kinds)
  const object = await findSubject(cluster, kinds, readings)
  const root = object ? await survey.load(object, []) : await loadLeftovers(survey, readings)

  const wasRefused = object?.metadata.annotations?.[DELETION_ATTEMPT] && (await survey.usagesOf(object)).length > 0
  if (!object || (wasRefused && root.state !== 'Deleting')) await explainDeletion(survey, root)
  if (object) await explainReadiness(survey, root, { blocking: root.state !== 'Ready', holdsUp: [] })

  const distinct = new Map(survey.causes.map((cause) => [JSON.stringify([cause.object, cause.summary]), cause]))
  return { subject: describe(root), causes: await maskMessages(survey, [...distinct.values()].sort(byUrgency)) }
}

function readingsOfCopy(
  { apiVersion, kind, metadata }: KubeObject,
  namespace: string | undefined,
  kinds: Kinds,
): Wanted[] {
  return readingsOf(`${kind}.${apiGroup(apiVersion)}/${metadata.name}`, metadata.namespace ?? namespace, kinds)
}

async function loadLeftovers(survey: Survey, readings: readonly Wanted[]): Promise<Node> {
  const wanted = readings.at(-1) as Wanted
  const left = await findLeftovers(survey.cluster, survey.kinds, readings)
  if (left.length === 0) {
    const where = wanted.namespace ? '' : `, in the namespace ${survey.cluster.namespace} or in none`
    throw new InputError(`there is no ${describeWanted(wanted)} in the cluster${where}`)
  }
  const children = await survey.loadAll(
    left.map((object) => ({ object })),
    [],
  )
  return {
    at: { apiVersion: '', kind: '', name: wanted.name, namespace: wanted.namespace },
    path: [],
    state: 'Gone',
    children,
    held: new Map(),
  }
}

function byUrgency(a: Cause, b: Cause): number {
  const rank = ({ reason }: Cause) => REASONS.indexOf(reason)
  return Number(b.blocking) - Number(a.blocking) || rank(a) - rank(b) || b.holdsUp.length - a.holdsUp.length
}

function describe({ at, key, state, note, children, held }: Node): ExplainedObject {
  const waiting = [...held].map(([key, note]): ExplainedObject => ({ key, state: 'Held', note, children: [] }))
  return {
    ...at,
    key,
    state,
    note,
    ...(isUsage(at) && { usage: true }),
    children: [...children.map(describe), ...waiting],
  }
}
