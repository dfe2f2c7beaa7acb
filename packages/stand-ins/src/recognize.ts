import type { JsonObject } from '@crossweave/proto'
import { STAND_INS, type StandInName } from './registry.ts'

const FUNCTIONS = Object.entries(STAND_INS).flatMap(([name, entry]) =>
  'inputGroup' in entry ? { name: name as StandInName, inputGroup: entry.inputGroup } : [],
)

/** The stand-in for a step, if there is one. `source` is the package of its Function, where that is known. */
export function standInFor(
  { functionName = '', input }: { functionName?: string | undefined; input?: JsonObject | undefined },
  source?: string,
): StandInName | undefined {
  const repository = source?.replace(/(:[^/@]*)?(@.*)?$/, '')
  const group = String(input?.apiVersion).split('/')[0]
  const found =
    FUNCTIONS.find(({ name }) => repository?.split('/').at(-1) === name) ??
    FUNCTIONS.find(({ inputGroup }) => inputGroup === group) ??
    // A name is anybody's choice, so a package outweighs it. One installed as a dependency starts with its owner's.
    FUNCTIONS.find(({ name }) => !source && (functionName.endsWith(name) || `function-${functionName}` === name))
  return found?.name
}
