import { Label, labelOf, marked, operations, raw } from '@crossweave/tracking'
import { memberOf } from '../base-composite.ts'
import type { Pass } from '../pass.ts'
import { directory } from './hosts.ts'

export function resourcesHost(pass: Pass): object {
  const { t } = pass
  const get = (key: string, keyLabel = Label.NONE) => {
    if (keyLabel.secret) throw t.typeError("A resource's key is public, so it cannot be made from a secret")
    const resource = pass.resource(key)
    if (keyLabel !== Label.NONE) resource.keyLabel = resource.keyLabel.join(keyLabel.asControl())
    return resource.proxy
  }
  const remove = (key: string) => pass.resource(key).reset()
  return directory(pass, () => composedKeys(pass), get, {
    keysDecide: true,
    notData: 'resources are not data',
    has(key) {
      const { isComposed, control, perhaps } = pass.resource(key)
      // One that was composed on a guess may not be there in the end, and one that was skipped may.
      const doubt = isComposed ? control : perhaps.join(pass.perhapsAny)
      return doubt.waiting ? marked(isComposed, doubt) : isComposed
    },
    touch([key, ...rest], how) {
      if (typeof key === 'string') operations.touch(t, get(key), rest, how)
      else if (!t.control.waiting) t.hasUnseenBranch ||= rest.length > 0
      else if (rest.length === 0) pass.perhapsAny = pass.perhapsAny.join(t.control)
      else for (const { isOpen, proxy } of pass.resources.values()) if (isOpen) operations.touch(t, proxy, rest, how)
    },
    delete: remove,
    set(key, manifest) {
      if (raw(manifest) == null && !labelOf(manifest).waiting) remove(key)
      else operations.set(t, get(key), 'desired', manifest)
    },
  })
}

/** `this.resource(key, …)` */
export function composeByKey(pass: Pass, key: unknown, args: unknown[]): unknown {
  return operations.call(pass.t, operations.get(pass.t, memberOf(pass, 'resources'), key), undefined, args)
}

/** The keys that some step composes: those of earlier steps in order, then the script's own as it came to them. */
export function composedKeys(pass: Pass): string[] {
  const earlier = [
    ...pass.request.desired.resources.keys(),
    ...(pass.earlier.held ?? []).map(({ resource }) => resource),
  ]
  return [...new Set([...earlier.sort(), ...pass.resources.keys()])].filter(
    (key) => pass.resources.get(key)?.isComposed ?? true,
  )
}
