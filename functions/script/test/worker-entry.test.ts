import { copyFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { folderWith, writeFiles } from './support.ts'

it('runs the bundle only while it is there and no older than what went into it', async () => {
  const folder = folderWith({ 'source.js': '' })
  const module = join(folder, 'worker-entry.mjs')
  copyFileSync(join(import.meta.dirname, '../dist/worker-entry.js'), module)
  const { workerEntry } = await import(pathToFileURL(module).href)
  expect(workerEntry().href).toMatch(/script-worker\.js$/)

  writeFiles(folder, { 'bundled/start.cjs': '', 'bundled/sources.json': '["../source.js", "../not-published.js"]' })
  expect(workerEntry().href).toMatch(/bundled\/start\.cjs$/)

  const later = new Date(Date.now() + 60_000)
  utimesSync(join(folder, 'source.js'), later, later)
  expect(workerEntry().href).toMatch(/script-worker\.js$/)
})
