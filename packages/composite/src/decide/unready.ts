import { Ready } from '@crossweave/proto'
import { allowsConditions, findCondition, hasUnknownReadiness } from '@crossweave/resource'
import { answeredSchema } from '../kind-schemas.ts'
import type { Deciding } from './deciding.ts'

/** Names the live resources that may keep the XR unready for ever, as their kinds report no readiness, and the cure. */
export function describeUnknownReadiness({ request, evaluation }: Deciding): string[] {
  const described: string[] = []
  for (const { key, isComposed, ready, autoReady } of evaluation.resources.values()) {
    if (ready !== Ready.UNSPECIFIED || !isComposed || !autoReady) continue
    const live = request.observed.resources.get(key)?.resource
    if (live === undefined || !hasUnknownReadiness(live)) continue
    const schema = answeredSchema(request, live)
    if (!hasUnknownReadiness(live, schema)) continue
    const kind = live.stringAt('kind')
    const cure = `write this.resources${/^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`}.ready = true, or a test of its status`
    // A new object looks the same until its controller comes to it.
    described.push(
      allowsConditions(schema)
        ? `${key} has no Ready condition so far (if the kind ${kind} reports no readiness, ${cure})`
        : `${key} cannot have a Ready condition (the kind ${kind} reports no readiness, so ${cure})`,
    )
  }
  if (described.length === 0) return []
  if ([...evaluation.requirements.schemas.keys()].some((name) => !request.requiredSchemas.has(name))) return []
  // The XR does not hang if the script or a later step makes it Ready all the same.
  const xr = request.observed.composite?.resource
  return evaluation.ready === Ready.TRUE || (xr && findCondition(xr, 'Ready')?.status === 'True') ? [] : described
}
