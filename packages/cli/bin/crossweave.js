#!/usr/bin/env node
// Node 22 and later keep what they compile for the next run.
process.getBuiltinModule('node:module').enableCompileCache?.()
const { main } = await import('../dist/bundled/main.js')

await main(process.argv.slice(2))
