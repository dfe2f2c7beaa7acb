import { readFileSync } from 'node:fs'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '../..')

// Crossplane v1.19 to v2.1 give a CRD to the one package that ships it, so ours are in no other function's group.
const OUR_INPUTS = { group: 'crossweave.fn.crossplane.io', version: 'v1alpha1' }

/** For each function: the modules that run as a process, and the names of its input. */
export const FUNCTIONS = {
  script: { entries: ['main', 'script-worker'], input: { ...OUR_INPUTS, kind: 'Composite', plural: 'composites' } },
  usages: { entries: ['main'], input: { ...OUR_INPUTS, kind: 'Usages', plural: 'usages' } },
  status: {
    entries: ['main'],
    input: { ...OUR_INPUTS, kind: 'StatusTransformation', plural: 'statustransformations' },
  },
}

export function pathIn(name, ...path) {
  return join(ROOT, 'functions', name, ...path)
}

export function manifestOf(name) {
  return JSON.parse(readFileSync(pathIn(name, 'package.json'), 'utf8'))
}
