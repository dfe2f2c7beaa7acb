import { Label, labelOf, marked, operations, raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { directory, method } from './hosts.ts'
import { requirePublicKey } from './public-text.ts'

export function resourcesHost(pass: Pass): object {
  const { t } = pass
  let uses = 0
  const get = (key: string, keyLabel = Label.NONE) => {
    const resource = pass.resource(key)
    if (!t.isSurveying) resource.firstUse ??= uses++
    if (keyLabel !== Label.NONE) {
      requirePublicKey(pass, keyLabel, "A resource's key")
      resource.keyLabel = resource.keyLabel.join(keyLabel.asControl())
    }
    return resource.proxy
  }
  return directory(pass, () => composedKeys(pass), get, {
    keysDecide: true,
    copies: true,
    notData: 'resources are not data',
    shape: () => listingLabel(pass),
    has(key) {
      const resource = pass.resource(key)
      // One that was composed on a guess may not be there in the end, and one that was skipped may.
      return marked(resource.isComposed, resource.isComposed ? resource.presence : resource.perhaps.doubts())
    },
    delete: (key) => pass.resource(key).reset(),
    set(key, manifest) {
      if (raw(manifest) != null || labelOf(manifest).waiting) operations.set(t, get(key), 'desired', manifest)
      else t.enter(() => pass.resource(key).reset(), labelOf(manifest))
    },
    doubtWrite: (key, label) => pass.resource(key as string).doubt(label),
    doubtNewKeys(pattern, label) {
      if (!label.unsure || pass.newKeys.some((other) => other.label === label && pattern.equals(other.pattern))) return
      pass.newKeys.push({ pattern, label })
      for (const resource of pass.resources.values()) {
        if (resource.isOpen && !resource.isComposed && pattern.matches(resource.key)) resource.doubt(label.hardened())
      }
    },
  })
}

/** `this.resource(key, …)` */
export function resourceMethod(pass: Pass, resources: () => object): object {
  const { t } = pass
  const compose = ([key, ...args]: unknown[]) =>
    operations.call(t, operations.get(t, resources(), key), undefined, args)
  return method(pass, compose, { callsMemberOf: resources })
}

/** The keys that some step composes: those of earlier steps in order, then the script's own as it came to them. */
export function composedKeys(pass: Pass): string[] {
  const earlier = [...pass.request.desired.resources.keys(), ...pass.heldEarlier()]
  const own = [...pass.resources.values()].sort((a, b) => (a.firstUse ?? Infinity) - (b.firstUse ?? Infinity) || 0)
  return [...new Set([...earlier.sort(), ...own.map(({ key }) => key)])].filter(
    (key) => pass.resources.get(key)?.isComposed ?? true,
  )
}

/** What decides which keys are composed. The keys that skipped code would add leave a loop over the others certain. */
export function listingLabel(pass: Pass): Label {
  for (const key of [...pass.request.desired.resources.keys(), ...pass.heldEarlier()]) pass.resource(key)
  let present = Label.NONE
  let absent = pass.newKeys.reduce((all, { label }) => all.join(label), pass.earlierGuesses())
  for (const resource of pass.resources.values()) {
    if (resource.isComposed) present = present.join(resource.presence)
    else absent = absent.join(resource.skippedBy)
  }
  return present.join(absent.doubts().restated('waiting', 'partial', true))
}
