import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { failing, withConditions } from './call.ts'

const root = new URL('../../../../../shared/cases/', import.meta.url)

export const haveCases = existsSync(root)
export const needsCases = haveCases ? '' : ' (skipped: ../shared/cases is absent)'

export function readCase(path) {
  return parse(readFileSync(new URL(path, root), 'utf8'))
}

export function readCases(folder, extension) {
  if (!haveCases) return []
  return readdirSync(new URL(folder, root))
    .filter((name) => name.endsWith(extension))
    .map((name) => [name, readCase(`${folder}/${name}`)])
}

/** Requests that between them fire every hook of an input, with messages made from its own patterns. */
export function requestsFor(input) {
  const matchers = input.statusConditionHooks.flatMap((hook) => hook.matchers)
  const keys = matchers.flatMap(({ resources }) => resources.map(({ name }) => name.replace('\\d+', '1')))
  const messages = matchers.flatMap(({ conditions }) => conditions.flatMap(({ message }) => message ?? []))
  const states = [
    { resource: {} },
    withConditions(),
    withConditions({ type: 'Synced', status: 'True' }, { type: 'Ready', status: 'True' }),
    failing('something else'),
    ...messages.map((pattern) => failing(pattern.replace(/\((\?P<\w+>)?\.\*\)/g, 'xyz').replace(/\\(.)/gs, '$1'))),
  ]
  return states.map((state) => ({
    input,
    observed: { resources: Object.fromEntries(keys.map((key) => [key, state])) },
  }))
}
