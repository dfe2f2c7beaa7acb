import type { Random } from '../../generate/random.ts'
import { inline, NAME, printing, WORLD } from '../calls.ts'
import { functionCall, NAMES, shown } from './functions.ts'
import { DEFINITIONS, program } from './programs.ts'
import { request } from './requests.ts'
import { awkwardJson, yamlSoup, yamlText } from './yaml.ts'

const anyYaml = (random: Random) => (random.chance(0.6) ? yamlText(random) : yamlSoup(random))

/** Each makes a request in protobuf JSON. Seeds in a row go through all the functions. */
export const GENERATORS: Record<string, (random: Random, seed: number) => object> = {
  functions: (random, seed) => printing(shown(functionCall(random, NAMES[seed % NAMES.length] ?? ''))),
  programs(random) {
    const options = random.pick([], [], ['missingkey=zero'], ['missingkey=error'])
    return printing(program(random), { options }, DEFINITIONS)
  },
  requests: request,
  manifests: (random) => ({
    observed: { composite: WORLD.observed.composite },
    input: inline(`kind: Part\nmetadata: {annotations: {${NAME}: part}}\n[[${JSON.stringify(anyYaml(random))}]]`, {
      delims: { left: '[[', right: ']]' },
    }),
  }),
  fromYaml: (random) => ({
    ...printing('{{fromYaml .context.text | printf "%v" }} {{fromYaml .context.text | toYaml}}'),
    context: { text: anyYaml(random) },
  }),
  toYaml: (random) => ({ ...printing('{{toYaml .context.value}}'), context: { value: awkwardJson(random) } }),
}
