import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../../scripts/images/functions.js'

test('no changeset has lost its front matter, as one does to a Markdown formatter', () => {
  const folder = join(ROOT, '.changeset')
  const names = readdirSync(folder).filter((name) => name.endsWith('.md'))
  expect(names.filter((name) => !/^---\n(.+\n)*---\n/.test(readFileSync(join(folder, name), 'utf8')))).toEqual([])
})
