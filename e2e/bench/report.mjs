import { judge } from './targets.mjs'

/** The results in Markdown, which also reads well in a terminal. */
export function report({ setting, ...results }) {
  const { cluster, imports, paced, converted, profile } = results
  const { script, usages, status, eks, growth, callers, startup, memory, platform, diff, explore, convert } = results
  const targets = judge(results)
  const sections = [
    setting,
    cluster && bySize('One call with Usages observed, median ms', cluster),
    imports && column('Imports at N = 10, median ms', imports),
    paced && column('200 XRs over 20 Compositions, ms', paced),
    converted && column('A whole pipeline, median ms', converted),
    (script || usages || status) && bySize('One call, median ms', script, usages, status),
    eks && column('The EKS example, median ms', eks),
    callers && bySize('32 callers, calls a second', callers),
    growth && bySize('Growth, mean ms', growth.time),
    growth && bySize('Growth, peak MiB with the pool', growth.memory),
    startup && column('Start to first answer or exit, median ms', startup),
    memory && column('Idle, resident MiB', memory.resident),
    memory && column('Processes in the pool', memory.pool),
    platform && column('A platform of 300 resources in 31 XRs, command to exit, median ms', platform),
    diff && column('`diff --all`', diff),
    explore && column('`explore` of the aws-network example', explore),
    convert && column('A Composition of 1,000 lines, command to exit, median ms', convert),
    profile && columns("A script's call without gRPC and the pool, mean ms", profile),
    targets.length > 0 && targetTable(targets),
  ]
  return `${sections.filter(Boolean).join('\n\n')}\n`
}

export function targetTable(targets) {
  const rows = targets.map(({ target, ratio, goal, verdict }) => [
    target,
    Number.isNaN(ratio) ? '' : ratio.toFixed(2),
    goal,
    verdict,
  ])
  return table(['Target', 'Ratio', 'Goal', 'Result'], rows)
}

/** Three significant digits, and whole numbers from 100 on. */
export function figure(value) {
  return value >= 100 || Number.isInteger(value) ? value.toFixed(0) : value.toPrecision(3)
}

function bySize(title, ...all) {
  const suites = all.filter(Boolean)
  const merged = (size) => Object.assign({}, ...suites.map((suite) => suite[size]))
  return columns(title, Object.fromEntries(Object.keys(suites[0]).map((size) => [`N = ${size}`, merged(size)])))
}

function column(title, figures) {
  return columns(title, { '': figures })
}

function columns(title, byColumn) {
  const all = Object.values(byColumn)
  const cell = (figures, name) => (name in figures ? figure(figures[name]) : '')
  const rows = Object.keys(all[0]).map((name) => [name, ...all.map((figures) => cell(figures, name))])
  return table([title, ...Object.keys(byColumn)], rows)
}

function table(head, rows) {
  const widths = head.map((_, at) => Math.max(3, ...[head, ...rows].map((row) => row[at].length)))
  const line = (row) =>
    `| ${row.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))).join(' | ')} |`
  const rule = widths.map((width, at) => (at ? `${'-'.repeat(width - 1)}:` : '-'.repeat(width)))
  return [head, rule, ...rows].map(line).join('\n')
}
