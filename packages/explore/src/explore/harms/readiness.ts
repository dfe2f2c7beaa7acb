import { isManaged, type LiveResource, type Round, type XrView } from '@crossweave/pipeline'
import { objectsAt } from '@crossweave/resource'
import type { Event } from '../../histories/events.ts'
import type { Sighting } from '../finding.ts'
import type { Scene } from '../scene.ts'

/** What these do before they are ready is seldom good enough. Of other kinds, only their author can tell. */
const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job']

/** Finds an XR that says it is Ready while it is still coming up for the first time. */
export class EarlyReadiness {
  readonly sightings: Sighting[] = []
  /** The prefixes of the XRs that have been Ready. */
  readonly #wereReady = new Set<string>()
  #isOver = false

  onEvent({ type }: Event): void {
    if (!['create', 'slow', 'stall', 'fail', 'withhold', 'recover'].includes(type)) this.#isOver = true
  }

  /** Call at the first rest with nothing missing. */
  end(): void {
    this.#isOver = true
  }

  onRound({ created, usages }: Round, scene: Scene, up: ReadonlySet<string>): void {
    if (this.#isOver) return
    const late = created.filter(
      (path) => !usages.includes(path) && this.#wereReady.has(scene.ownerOf(path).owner.prefix),
    )
    this.#report(scene, late, 'has yet to be created', (path) => scene.placeOfGuard(path))
    const ready = new Set(scene.xrs.filter(isReady).map(({ prefix }) => prefix))
    for (const prefix of ready) this.#wereReady.add(prefix)
    if (ready.size === 0) return
    const unready = [...scene.live.values()]
      .filter((each) => !up.has(each.path) && mustBeReady(each) && ready.has(scene.ownerOf(each.path).owner.prefix))
      .map(({ path }) => path)
    this.#report(scene, unready, 'is not', (path) => scene.placeOf(path, ['gotemplating.fn.crossplane.io/ready']))
  }

  #report(scene: Scene, paths: string[], state: string, locate: (path: string) => Sighting['place']): void {
    const [first] = paths
    if (first === undefined || this.sightings.some(({ resources }) => resources.includes(first))) return
    const xrOf = (path: string) => scene.ownerOf(path).owner.prefix.slice(0, -1) || 'the XR'
    this.sightings.push({
      harm: 'ready-too-early',
      subjects: paths.map((path) => scene.familyOf(path)),
      details: paths.map((path) => `${xrOf(path)} is Ready while ${path} ${state}`),
      resources: paths,
      place: locate(first),
    })
  }
}

function isReady({ xr, error }: XrView): boolean {
  return !error && objectsAt(xr, 'status.conditions').some(({ type, status }) => type === 'Ready' && status === 'True')
}

function mustBeReady({ object, isNested }: LiveResource): boolean {
  return isNested || isManaged(object) || (WORKLOADS.includes(object.kind) && /^(apps|batch)\//.test(object.apiVersion))
}
