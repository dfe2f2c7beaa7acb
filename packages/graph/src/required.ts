import { Severity } from '@crossweave/proto'
import { groupOf, type Identity, idOf } from './identity.ts'
import type { LiveUsage } from './inventory.ts'
import type { Link } from './links.ts'
import type { Protection } from './protection.ts'
import { groupKind } from './updatable-kinds.ts'

/** A link whose ends both exist, and its Usage if that does. */
export interface Candidate {
  link: Link
  by: Identity
  of: Identity
  live: LiveUsage | undefined
}

const ENVIRONMENT_CONFIG = 'EnvironmentConfig.apiextensions.crossplane.io'

/** Kinds that only hold values. Whole platforms share them, and Crossplane writes to one every minute for each Usage. */
const SETTINGS = new Set([ENVIRONMENT_CONFIG, 'ConfigMap', 'Secret'])

export const holdsSettings = (of: Identity): boolean => SETTINGS.has(groupKind(of))

/**
 * Leaves out the new Usages of required resources that would do more harm than good. One that exists stays.
 * `protectedAlready` are the objects that other Usages of this XR protect.
 */
export function limitRequired(protection: Protection, pairs: Candidate[], protectedAlready: Identity[]): Candidate[] {
  const required = pairs.filter(({ link }) => link.ofKey === undefined)
  if (required.length === 0) return pairs
  const { options, isOurs, isUpdatable } = protection
  const covered = new Set(protectedAlready.map(idOf))
  const leftOut = new Set<Candidate>()
  const refused: string[] = []
  const copying: Candidate[] = []

  for (const pair of required) {
    const { link, of, live } = pair
    const isNamed = options.requiredKinds?.some(
      ({ apiGroup, kind }) => kind === of.kind && (apiGroup === undefined || apiGroup === groupOf(of.apiVersion)),
    )
    if (live && isOurs(live)) {
      covered.add(idOf(of))
    } else if (!isNamed && !isUpdatable(of)) {
      leftOut.add(pair)
      if (isDeclared(link)) refused.push(`${link.byKey} uses ${groupKind(of)} ${of.name}`)
    } else if (!isNamed && groupKind(of) === ENVIRONMENT_CONFIG && !isDeclared(link)) {
      leftOut.add(pair)
    } else if (holdsSettings(of) && onlyCopies(link)) {
      copying.push(pair)
    } else {
      covered.add(idOf(of))
    }
  }
  // A copy needs nothing of its source to be deleted, so one Usage for the whole XR says all there is to say.
  for (const pair of copying) {
    const id = idOf(pair.of)
    if (covered.has(id)) leftOut.add(pair)
    covered.add(id)
  }

  // An earlier step cannot know what a later one's input names.
  if (options.final) {
    const lead =
      'No Usage was made, as Crossplane may lack "update" on the kind. If it has it, list it in requiredKinds'
    protection.report(Severity.WARNING, 'UnprotectedDependency', lead, refused)
  }
  return pairs.filter((pair) => !leftOut.has(pair))
}

const isDeclared = ({ fields, found }: Link) => fields.length === 0 && !found

/** A dependent that has the name of its source, as a pod has of what it mounts, needs the object itself. */
const onlyCopies = (link: Link) =>
  !link.inferred && !isDeclared(link) && !link.fields.some(({ from }) => from === 'metadata.name')
