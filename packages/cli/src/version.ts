import { createRequire } from 'node:module'
import { dirname } from 'node:path'

// By name, as this code's own place differs between the modules and their bundle.
const require = createRequire(import.meta.url)
const manifest = require.resolve('@crossweave/cli/package.json')

export const packageFolder = dirname(manifest)
export const version: string = require(manifest).version
