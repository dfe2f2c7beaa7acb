import { isOwnKey } from '@crossweave/graph'
import {
  doubtOutput,
  expose,
  isUnknown,
  Label,
  labelOf,
  operations,
  raw,
  shapeLabel,
  Tracked,
  trackedMembers,
  write,
} from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { directory, givenOptions, typeArguments } from './hosts.ts'
import { replace } from './outputs.ts'
import { requirePublicKey } from './public-text.ts'
import type { Requirement } from './requirement.ts'

const WATCHED = 'ops.crossplane.io/watched-resource'
const SELECTOR_FIELDS = new Set(['apiVersion', 'kind', 'namespace', 'matchName', 'matchLabels'])
const OBJECT_FIELDS = new Set(['metadata', 'spec', 'status', 'data', 'observed', 'externalName', 'conditions'])

export function requiredsHost(pass: Pass): object {
  const { requiredResources, extraResources } = pass.request
  const names = () => {
    const asked = [...pass.requirements.values()].filter(({ fields }) => 'kind' in fields).map(({ name }) => name)
    const all = new Set([...asked, ...requiredResources.keys(), ...extraResources.keys()])
    return [...all].filter((name) => !isOwnKey(name)).sort()
  }
  const hosts = new Map<string, object>()
  const get = (name: string, keyLabel = Label.NONE) => {
    requirePublicKey(pass, keyLabel, "A requirement's name")
    const host = hosts.get(name) ?? requirementHost(pass, pass.requirement(name))
    hosts.set(name, host)
    return host
  }
  let unasked = Label.NONE
  return directory(pass, names, get, {
    keysDecide: true,
    shape: () =>
      [...pass.requirements.values()].reduce(
        (all, { fields }) => all.join(shapeLabel(pass.t, fields).doubts()),
        unasked,
      ),
    doubtWrite: (name, label) => doubtOutput(pass.t, pass.requirement(name as string).fields, undefined, label),
    doubtNewKeys(_pattern, label) {
      unasked = unasked.join(label.doubts())
    },
    delete: (name) => replace(pass, pass.requirement(name).fields, undefined),
  })
}

export function watchedOf(pass: Pass): unknown {
  return pass.requirement(WATCHED).item(0)
}

function requirementHost(pass: Pass, requirement: Requirement): object {
  const { t } = pass
  const { fields, name } = requirement
  // Left out, a name or a label would widen the lookup, and [0] would be somebody else's object.
  const isAbsent = (value: unknown) => raw(value) == null && !labelOf(value).waiting
  const refuseAbsent = (what: string) => {
    throw t.typeError(`Requirement "${name}" would match too much, as its ${what} is undefined`)
  }
  const checkLabels = (labels: unknown) => {
    if (isUnknown(labels) || raw(labels) == null) return
    for (const [key, value] of trackedMembers(t, labels)) if (isAbsent(value)) refuseAbsent(`label ${key}`)
  }
  const proxy = expose(t, {
    copies: true,
    returnsItself: true,
    doubtWrite: (key, label) => doubtOutput(t, fields, key, label),
    doubtCall: (label) => doubtOutput(t, fields, undefined, label),
    contents: () => requirement.items(),
    get(key) {
      if (/^\d+$/.test(key)) return requirement.item(Number(key))
      if (SELECTOR_FIELDS.has(key)) return operations.get(t, fields, key)
      if (OBJECT_FIELDS.has(key)) throw t.typeError(`Requirement "${name}" is a list of objects: read [0].${key}`)
      if (key === 'name') return name
      return key === 'fetched' ? fetched(requirement) : operations.get(t, requirement.items(), key)
    },
    set(key, value) {
      if (!SELECTOR_FIELDS.has(key)) throw t.typeError(`Cannot set the ${key} of requirement "${name}"`)
      if (key === 'matchName' && isAbsent(value)) refuseAbsent('name')
      if (key === 'matchLabels') checkLabels(value)
      write(t, fields, key, value)
    },
    call([first, second, ...options]) {
      const given = givenOptions(pass, options, ['namespace', 'name', 'labels'])
      const { namespace, name: matchName, labels: matchLabels } = given
      if (('name' in given || 'labels' in given) && isAbsent(matchName) && isAbsent(matchLabels)) {
        refuseAbsent('labels' in given ? 'set of labels' : 'name')
      }
      checkLabels(matchLabels)
      const selector = { ...typeArguments(pass, first, second), namespace, matchName, matchLabels }
      for (const [key, value] of Object.entries(selector)) write(t, fields, key, value)
      return proxy
    },
  })
  return proxy
}

/** That there is no answer yet says nothing of the cluster, so a test of it is a guess. */
function fetched({ lookup: { found, absent, label } }: Requirement): unknown {
  return new Tracked(
    found !== undefined,
    label
      .doubts()
      .asControl()
      .join(found ? Label.NONE : absent.label('waiting', true)),
  )
}
