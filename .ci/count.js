// Prints the totals of vitest's reports. A step that failed with no failing test, such as the linter, counts as one.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const [folder, failedSteps] = process.argv.slice(2)
const reports = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
const total = (field) => reports.reduce((sum, report) => sum + report[field], 0)
const stepsWithFailedTests = reports.filter((report) => report.numFailedTests > 0).length
const failed = total('numFailedTests') + Number(failedSteps) - stepsWithFailedTests

console.log(`${total('numPendingTests')} skipped`)
console.log(`${total('numPassedTests')} passed, ${failed} failed`)
process.exitCode = failed > 0 ? 1 : 0
