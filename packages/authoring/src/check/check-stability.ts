import { findNondeterminism, ScriptError } from '@crossweave/compiler'
import { formatPlace, type Place } from '@crossweave/pipeline/files'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { type Member, overlaps } from './flow/values.ts'
import { placeOfWrite } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import type { Source } from './sources.ts'
import type { Subject } from './subject.ts'

const CLOCK = /Date|\bnow\b|hrtime/i
const COMPARISON = /\s[<>]=?\s/
const KEEP_IT = "have it made once and kept, as in const password = this.generate('password')"
const KEEP_TIME = 'use this.metadata.creationTimestamp, or a time that a resource reports'

/** A field that a call's result is written to, and the members whose tests chose that result. */
interface Outlet {
  member: Member
  unless: readonly Member[]
}

/** Clocks and chance in the scripts. Output that differs on every pass makes Crossplane reconcile the XR without end. */
export function checkStability(rehearsals: Rehearsal[], subject: Subject): Finding[] {
  const restless = rehearsals.flatMap((rehearsal) => rehearsal.restless)
  const outlets = outletsByPlace(subject)
  const findings = subject.sources.flatMap((source) =>
    varyingCalls(source).flatMap(({ name, line, column }) => {
      const place = source.placeAt(line, column)
      // Testing a deadline is sound, as long as the time itself is not written anywhere.
      const isDeadline = CLOCK.test(name) && COMPARISON.test(source.text.split('\n')[line - 1] ?? '')
      return judge({ name, place, isDeadline }, outlets.get(formatPlace(place)) ?? [], restless) ?? []
    }),
  )
  // What is left comes from a package, from a call under another name, or from the field's own last value.
  const [field] = findings.some(({ severity }) => severity === 'error') ? [] : restless
  if (!field) return findings
  const place = placeOfWrite(subject, field, ({ origins }) => origins.length > 0)
  const message = `${describeField(field)} differs on every pass, so the XR would never settle. If it is random, ${KEEP_IT}`
  return [...findings, errorAt(place, 'unstable', message)]
}

function judge(call: { name: string; place: Place; isDeadline: boolean }, outlets: Outlet[], restless: FieldPath[]) {
  const { name, place, isDeadline } = call
  const stores = outlets.flatMap(({ member, unless }) => unless.filter((read) => isReadBack(read, member)))
  const isFallback = outlets.every(({ unless }) => unless.some((read) => stores.some((store) => overlaps(store, read))))
  if (stores.length === 0 || !isFallback) {
    if (isDeadline) {
      return warningAt(place, 'unstable', `${name} differs on every pass: make sure that it does not reach the output`)
    }
    const advice = CLOCK.test(name) ? KEEP_TIME : KEEP_IT
    return errorAt(place, 'unstable', `${name} differs on every pass, so the XR would never settle: ${advice}`)
  }
  const field = restless.find((path) => outlets.some(({ member }) => overlaps(member, path)))
  if (field) {
    const message = `${name} is not kept, as ${describeField(field)} differs on every pass: write back what you read, to the same field and in the same encoding`
    return errorAt(place, 'unstable', message)
  }
  const isInStatus = stores.every((store) => store.includes('status'))
  if (!isInStatus || !outlets.some(({ member }) => member[0] !== 'status')) return undefined
  return warningAt(place, 'unstable', `${name} is kept in a status, so a restore would change it: ${KEEP_IT}`)
}

/** Whether `read` is what the cluster has of the object that `written` is a field of. */
function isReadBack(read: Member, [root, key]: Member): boolean {
  if (root === 'status') return read[0] === 'observed' && read[1] === 'status'
  if (root === 'connection') return read[0] === 'connection' && read[1] === 'observed'
  if (root !== 'resources') return false
  // A lookup may well find the resource that the script composes. The rehearsal shows whether it does.
  if (read[0] === 'requireds') return true
  const isIdentity = read[2] === 'externalName' || (read[2] === 'metadata' && read[3] === 'name')
  return read[0] === root && read[1] === key && (isIdentity || /^(observed|status|connection)/.test(read[2] ?? ''))
}

function outletsByPlace({ traces }: Subject): Map<string, Outlet[]> {
  const outlets = new Map<string, Outlet[]>()
  for (const { effects, program } of traces.values()) {
    for (const { member, origins } of effects.filter((effect) => effect.type === 'write')) {
      for (const { node, unless } of origins.filter((origin) => origin.type === 'call')) {
        const place = program.placeOf(node)
        const id = place ? formatPlace(place) : ''
        if (!outlets.get(id)?.push({ member, unless })) outlets.set(id, [{ member, unless }])
      }
    }
  }
  return outlets
}

function varyingCalls({ text }: Source) {
  try {
    return findNondeterminism(text)
  } catch (error) {
    // A file may use syntax, such as a namespace, that only its bundle can be run with.
    if (error instanceof ScriptError) return []
    throw error
  }
}

function describeField(path: FieldPath): string {
  const [root, key, ...rest] = path
  if (root !== 'resources') return `the XR's ${formatFieldPath(path)}`
  return rest.length > 0 ? `${formatFieldPath(rest)} of ${key}` : 'the key of a resource'
}
