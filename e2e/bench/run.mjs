import { readFileSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { chart } from './chart.mjs'
import { pathTo, peers } from './programs.mjs'
import { report, targetTable } from './report.mjs'
import { watchSetting } from './setting.mjs'
import { callers } from './suites/callers.mjs'
import { cluster, imports } from './suites/cluster.mjs'
import { convert } from './suites/convert.mjs'
import { converted } from './suites/converted.mjs'
import { diff } from './suites/diff.mjs'
import { eks } from './suites/eks.mjs'
import { explore } from './suites/explore.mjs'
import { memory, startup } from './suites/footprint.mjs'
import { growth } from './suites/growth.mjs'
import { script, status, usages } from './suites/latency.mjs'
import { paced } from './suites/paced.mjs'
import { platform } from './suites/platform.mjs'
import { profile } from './suites/profile.mjs'
import { headlines } from './targets.mjs'

const SUITES = {
  cluster,
  imports,
  paced,
  converted,
  script,
  usages,
  status,
  eks,
  callers,
  growth,
  startup,
  memory,
  platform,
  diff,
  explore,
  convert,
  profile,
}
const FULL = { rounds: 25, warmUpMs: 5000, loadRounds: 3, loadMs: 5000, starts: 7, xrs: 1000, periodMs: 60_000 }
const QUICK = { rounds: 4, warmUpMs: 500, loadRounds: 1, loadMs: 1000, starts: 2, xrs: 100, periodMs: 6000 }
const FIGURES = /(<!-- figures -->\n).*(<!-- \/figures -->)/s
const USAGE = `Usage: npm run bench -- [options]

  --only SUITE,...  of ${Object.keys(SUITES).join(', ')}
  --sizes N,...     resources in the cluster, script, usages, status and callers suites (default 10,100,1000)
  --quick           fewer and shorter rounds
  --write-docs      put the main ratios in docs/performance.md, and the chart in docs/performance.svg

Peers are skipped unless these give their paths:
${peers.map(({ variable, name }) => `  ${variable.padEnd(31)}${name}`).join('\n')}`

// Each call copies its request. Left to itself, V8 would collect this process's whole heap for a fifth of the time, on
// the cores that the server under test needs.
setFlagsFromString('--heap-growing-percent=1000')

try {
  await main()
} catch (error) {
  console.error(`bench: ${error.message}`)
  // Servers may still be running, and are stopped on exit.
  process.exit(1)
}

async function main() {
  const { values } = parseArgs({
    options: {
      only: { type: 'string', default: Object.keys(SUITES).join() },
      sizes: { type: 'string', default: '10,100,1000' },
      quick: { type: 'boolean' },
      'write-docs': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return console.log(USAGE)
  const names = values.only.split(',')
  const sizes = values.sizes.split(',').map(Number)
  const unknown = names.find((name) => !Object.hasOwn(SUITES, name))
  if (unknown !== undefined) throw new Error(`there is no suite "${unknown}"\n\n${USAGE}`)
  if (!sizes.every((size) => Number.isInteger(size) && size >= 2)) {
    throw new Error(`--sizes takes whole numbers of 2 or more, not "${values.sizes}"`)
  }
  for (const { name, variable, absent } of peers) if (absent) console.error(`skipping ${name}: ${variable} is not set`)

  const describeSetting = watchSetting(process.argv.slice(2))
  const results = { setting: describeSetting() }
  for (const name of names) {
    console.error(`measuring ${name}`)
    try {
      results[name] = await SUITES[name]({ sizes, ...(values.quick ? QUICK : FULL) })
      results.setting = describeSetting()
    } catch (error) {
      // What was measured so far took minutes.
      console.log(report(results))
      throw error
    }
  }
  console.log(report(results))
  if (values['write-docs']) writeDocs(results)
}

function writeDocs(results) {
  const page = pathTo('../../docs/performance.md')
  const figures = `![Median time of a call, by function](performance.svg)\n\n${results.setting}\n\n${targetTable(headlines(results))}\n`
  const text = readFileSync(page, 'utf8')
  if (!FIGURES.test(text)) throw new Error(`${page} has lost the comments that mark its figures`)
  writeFileSync(
    page,
    text.replace(FIGURES, (_, open, close) => open + figures + close),
  )
  writeFileSync(pathTo('../../docs/performance.svg'), chart(results))
}
