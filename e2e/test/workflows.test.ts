import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { ROOT } from '../../scripts/images/functions.js'
import { findProgram, missingPrograms } from '../support/programs.js'

const missing = missingPrograms('actionlint')
if (missing) console.warn(`Skipping the check of the workflows: ${missing}`)

test.skipIf(missing)('the workflows pass actionlint', () => {
  const workflows = ['release', 'test'].map((name) => `.github/workflows/${name}.yml`)
  const { status, stdout, stderr } = spawnSync(findProgram('actionlint'), workflows, { cwd: ROOT, encoding: 'utf8' })
  expect({ status, findings: stdout + stderr }).toEqual({ status: 0, findings: '' })
})
