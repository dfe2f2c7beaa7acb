import { composedKindOf } from '../code/composed.ts'
import type { Script } from '../code/syntax.ts'
import { walk } from '../code/walk.ts'
import { hasOwnReadiness } from '../kinds.ts'
import type { Stage } from './stages.ts'

export const AUTO_READY = 'function-auto-ready'
/** Steps that compose nothing and judge nothing. */
export const LOOKUPS = new Set<string | undefined>(['function-environment-configs', 'function-extra-resources'])

/** Kinds with a rule of their own, which is the same in both. */
const READY_BY_EXISTING = new Set(['ConfigMap', 'Secret', 'ServiceAccount', 'Namespace'])

/** Whether the scripts' own `autoReady` would give every answer that the function gives, so that its step can go. */
export function replacesAutoReady(stages: readonly Stage[], scripts: readonly Script[]): boolean {
  const last = stages.at(-1)
  const isOursAlone = stages.slice(0, -1).every((stage) => stage.frontEnd || LOOKUPS.has(stage.function))
  return last?.function === AUTO_READY && !last.step.input && isOursAlone && scripts.every(composesPlainKinds)
}

function composesPlainKinds(script: Script): boolean {
  let isPlain = true
  walk(script, (node) => {
    // A whole manifest may be of any kind.
    if (
      node.kind === 'assign' &&
      node.target.kind === 'member' &&
      ['desired', 'kind'].includes(node.target.key as string)
    )
      isPlain = false
    const composed = composedKindOf(node)
    if (!composed) return
    const [apiVersion, kind] = composed.map((each) => (each?.kind === 'literal' ? String(each.value) : undefined))
    if (!apiVersion || !kind) isPlain = false
    else if (hasOwnReadiness(apiVersion, kind) && !(apiVersion === 'v1' && READY_BY_EXISTING.has(kind))) isPlain = false
  })
  return isPlain
}
