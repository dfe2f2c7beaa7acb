import { GROWTH_STEPS } from './suites/growth.mjs'

const TARGET_SIZES = [100, 1000]
const SERVERS = ['script', 'usages', 'status']

/** Every target of the suites that ran, as `{target, ratio, goal, verdict}`. One whose peer is absent is skipped. */
export function judge(results) {
  return [...headlines(results), ...rowsOf(results, details)]
}

/** The ones that the manual shows. */
export function headlines(results) {
  return [...rowsOf(results, calls), ...rowsOf(results, commands)]
}

function rowsOf(results, targets) {
  const rows = []
  const add = (target, over, under, goal, holds) => {
    const ratio = over / under
    rows.push({ target, ratio, goal, verdict: Number.isNaN(ratio) ? 'skipped' : holds(ratio) ? 'met' : 'missed' })
  }
  const atLeast = (bound, target, over, under) => add(target, over, under, `≥ ${bound}`, (ratio) => ratio >= bound)
  const atMost = (bound, target, over, under) => add(target, over, under, `≤ ${bound}`, (ratio) => ratio <= bound)
  targets(results, { atLeast, atMost })
  return rows
}

function calls(results, { atLeast, atMost }) {
  const { cluster, eks, imports, paced, converted } = results
  for (const [size, figures] of Object.entries(cluster ?? {})) {
    atMost(2.5, `script ÷ floor, Usages observed, N = ${size}`, figures.script, figures['floor for script'])
  }
  if (eks) atMost(3, 'script ÷ floor, the EKS example', eks['compose (script)'], eks['floor for compose (script)'])
  if (cluster?.[10]) {
    atLeast(
      5,
      'function-pythonic ÷ script, Usages observed, N = 10',
      cluster[10]['function-pythonic'],
      cluster[10].script,
    )
  }
  if (imports) {
    const of = (over, under) => [`${over} ÷ ${under}`, imports[over], imports[under]]
    atMost(1.5, ...of('script with lodash-es', 'script with no import'))
    atMost(3, ...of('first call with es-toolkit', "Node's import of es-toolkit"))
  }
  if (paced) {
    atMost(2, 'script, paced ÷ back to back', paced['script, paced'], paced['script, back to back'])
    const cpu = (name) => paced[`${name}, paced, CPU a call`]
    atLeast(5, 'function-pythonic ÷ script, paced, CPU a call', cpu('function-pythonic'), cpu('script'))
  }
  for (const name of converted ? ['converted', 'converted, and a usages step'] : []) {
    atLeast(3, `original pipeline ÷ ${name}`, converted.original, converted[name])
  }
}

function commands(results, { atMost }) {
  const { platform, diff, explore } = results
  if (platform) atMost(20, 'A platform of 300 resources: simulate ÷ render', platform.simulate, platform.render)
  if (diff?.XRs >= 1000) {
    atMost(1, '`diff --all`, time ÷ a minute', diff.Seconds, 60)
    atMost(1, '`diff --all`, peak memory ÷ 1 GiB', diff['Peak MiB'], 1024)
  }
  if (explore) {
    atMost(
      1,
      '`explore`, 200 histories ÷ 60 renders',
      explore['200 histories, seconds'],
      explore['60 renders, seconds'],
    )
    const [few, many] = [200, 1000].map((runs) => explore[`${runs} histories, peak MiB`])
    atMost(1.2, '`explore`, peak memory, 1000 histories ÷ 200', many, few)
  }
  for (const source of results.convert ? ['patches', 'a template'] : []) {
    const [convert, render] = ['convert', 'render'].map((command) => results.convert[`${command}, ${source}`])
    atMost(2, `\`convert\` ÷ \`render\`, 1,000 lines of ${source}`, convert, render)
  }
}

function details(results, { atLeast, atMost }) {
  const compare = (rule, bound, suite, over, under, what = 'time') => {
    for (const size of TARGET_SIZES) {
      const figures = results[suite]?.[size]
      if (figures) rule(bound, `${over} ÷ ${under}, ${what}, N = ${size}`, figures[over], figures[under])
    }
  }

  compare(atLeast, 10, 'script', 'function-pythonic', 'script')
  compare(atLeast, 10, 'script', 'function-pythonic with Usages', 'script with Usages')
  compare(atLeast, 2, 'script', 'TypeScript SDK, by hand', 'script')
  compare(atLeast, 1, 'script', 'function-go-templating', 'script')
  compare(atMost, 3, 'script', 'script', 'floor for script')
  compare(atLeast, 2, 'status', 'function-status-transformer', 'status')
  compare(atMost, 3, 'usages', 'usages', 'floor for usages')
  compare(atLeast, 10, 'callers', 'script', 'function-pythonic', 'calls a second')

  const { growth, startup, memory } = results
  for (const [what, figures] of Object.entries(growth ?? {})) {
    for (const [small, large] of GROWTH_STEPS) {
      for (const name of Object.keys(figures[small])) {
        atMost(12, `${name}, ${what}, N = ${large} ÷ N = ${small}`, figures[large][name], figures[small][name])
      }
    }
  }
  if (startup) {
    for (const name of SERVERS) {
      atLeast(4, `function-pythonic ÷ ${name}, first answer`, startup['function-pythonic'], startup[name])
    }
    const [render, bare] = ['crossweave render', 'Node with grpc-js and yaml']
    atMost(1.5, `${render} ÷ ${bare}`, startup[render], startup[bare])
  }
  if (memory) {
    const { resident, pool } = memory
    for (const name of [...SERVERS, 'script, pool process']) {
      atMost(1.3, `${name} ÷ floor, idle memory`, resident[name], resident.floor)
    }
    atMost(1, 'pool processes, one caller ÷ idle', pool['one caller'], pool.idle)
  }
}
