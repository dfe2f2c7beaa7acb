import { describeSource } from '@crossweave/pipeline'
import { formatFieldPath } from '@crossweave/resource'
import { errorAt, type Finding } from './finding.ts'
import type { Write } from './flow/effects.ts'
import { placeOfWrite } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import type { Subject } from './subject.ts'

const SECRET_PARTS = new Set(['connection', 'connectionBytes', 'credentials', 'data'])

/** Secrets in the XR's status, one finding for each line that writes any. */
export function checkSecrets(rehearsals: Rehearsal[], subject: Subject): Finding[] {
  const findings = new Map<string, Finding>()
  for (const { path, reads } of rehearsals.flatMap(({ carried }) => carried)) {
    const secret = reads.find((read) => read.secret)
    if (path[0] !== 'status' || !secret) continue
    const place = placeOfWrite(subject, path, mayBeSecret)
    const source = [secret.from, describeSource(secret)].filter(Boolean).join(' of ')
    const message = `${formatFieldPath(path)} is made from a secret (${source}), and whoever can read the XR can read its status: write it to this.connection, or give the Secret's name instead`
    const id = JSON.stringify(place)
    if (!findings.has(id)) findings.set(id, errorAt(place, 'secret', message))
  }
  return [...findings.values()]
}

/** The rehearsal has found the secret. This only chooses among the lines that write the same field. */
function mayBeSecret({ origins }: Write): boolean {
  return origins.some((origin) => origin.type === 'read' && origin.member.some((key) => SECRET_PARTS.has(key)))
}
