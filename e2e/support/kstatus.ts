import { execFileSync } from 'node:child_process'
import { findProgram, missingPrograms } from './programs.js'

export const kstatusMissing: string | undefined = missingPrograms('kstatus')

/** Whether kstatus calls each object Current. The program reads objects and writes `{status}`, as JSON, one a line. */
export function areCurrent(objects: object[]): boolean[] {
  const input = objects.map((object) => JSON.stringify(object)).join('\n')
  const lines = execFileSync(findProgram('kstatus'), { input, encoding: 'utf8', maxBuffer: 2 ** 26 })
    .trim()
    .split('\n')
  if (lines.length !== objects.length) throw new Error(`kstatus judged ${lines.length} of ${objects.length} objects`)
  return lines.map((line) => JSON.parse(line).status === 'Current')
}
