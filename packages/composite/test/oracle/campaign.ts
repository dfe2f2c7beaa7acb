import { setImmediate } from 'node:timers/promises'
import { print, simplerThan } from './grammar.ts'
import { randomOf } from './random.ts'

const setting = (name, fallback) => Number(process.env[name] ?? fallback)
const UNJUDGED = 'could not be judged'
const MOST_SHRINK_TRIES = 1500

/**
 * Tries many generated cases, goes on after a failure, and reports the smallest failing ones.
 *
 * `generate(random)` gives a case with a `tree`. `check(case, count)` gives `{ kind, detail }` for a failure, and
 * `count(name)` keeps the figures. FUZZ_SEED, FUZZ_RUNS and FUZZ_FROM choose the cases, and FUZZ_SHOW is how many
 * failures are shrunk, of the kinds that match the pattern FUZZ_KIND.
 */
export async function campaign({ runs, generate, check, describe }) {
  const seed = setting('FUZZ_SEED', 1)
  const from = setting('FUZZ_FROM', 0)
  const total = setting('FUZZ_RUNS', runs)
  const counts = {}
  const count = (name, amount = 1) => {
    counts[name] = (counts[name] ?? 0) + amount
  }
  const failures = []
  for (let index = from; index < from + total; index++) {
    const subject = generate(randomOf(seed, index))
    const harm = await check(subject, count).catch((error) => ({ kind: UNJUDGED, detail: error.stack }))
    if (harm) failures.push({ index, harm, size: print(subject.tree).length })
    // The test runner's own messages need a turn.
    if (index % 50 === 0) await setImmediate()
    if ((index - from + 1) % 10_000 === 0) console.log(`${index - from + 1} cases, ${failures.length} failed`)
  }

  const byKind = new Map()
  for (const failure of failures.toSorted((x, y) => x.size - y.size)) {
    byKind.set(failure.harm.kind, [...(byKind.get(failure.harm.kind) ?? []), failure])
  }
  const smallestOfEachKindFirst = [...byKind.values()]
    .flatMap((list) => list.map((failure, rank) => ({ ...failure, rank })))
    .filter(({ harm }) => new RegExp(process.env.FUZZ_KIND ?? '').test(harm.kind))
    .sort((x, y) => x.rank - y.rank)
  const reports = []
  for (const { index, harm } of smallestOfEachKindFirst.slice(0, setting('FUZZ_SHOW', 5))) {
    const subject = generate(randomOf(seed, index))
    const again = `FUZZ_SEED=${seed} FUZZ_FROM=${index} FUZZ_RUNS=1`
    if (harm.kind === UNJUDGED) {
      reports.push(`--- ${UNJUDGED} (${again})\n${harm.detail}\n${print(subject.tree)}`)
      continue
    }
    const smallest = await shrink(subject, harm, check)
    reports.push(`--- ${harm.kind} (${again})\n${smallest.harm.detail}\n${describe(smallest.subject, smallest.harm)}`)
  }
  const kinds = [...byKind].map(([kind, list]) => `${list.length} ${kind}`).join(', ')
  const summary = `${failures.length} of ${total} failed, the first at case ${failures[0]?.index}: ${kinds}`
  if (failures.length > 0) console.log([summary, ...reports].join('\n\n'))
  return { total, counts, failure: failures.length > 0 ? summary : undefined }
}

async function shrink(start, harm, check) {
  let best = { subject: start, harm }
  const tried = new Set()
  for (let shrunk = true; shrunk; ) {
    shrunk = false
    const size = print(best.subject.tree).length
    for (const tree of simplerThan(best.subject.tree)) {
      const text = print(tree)
      if (text.length >= size || tried.has(text)) continue
      if (tried.add(text).size > MOST_SHRINK_TRIES) return best
      const subject = { ...best.subject, tree }
      // A simpler tree may have lost a declaration, and is then no program.
      const found = await check(subject, () => {}).catch(() => undefined)
      if (found?.kind !== harm.kind) continue
      best = { subject, harm: found }
      shrunk = true
      break
    }
  }
  return best
}

export const share = (part = 0, whole = 0) => `${((100 * part) / Math.max(whole, 1)).toFixed(1)}% (${part} of ${whole})`
