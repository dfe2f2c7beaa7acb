import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import { inputOf, readInput, refuseUnknown, struct, structs, text, type WithInput } from '../input.ts'
import { FUNCTION_POLICY, PATCH_FIELDS, TEMPLATE_FIELDS } from './input.ts'
import { validateTemplates } from './validate.ts'

const PATCH = { ...PATCH_FIELDS, policy: FUNCTION_POLICY }
const INPUT = inputOf({
  patchSets: structs({ name: text, patches: structs(PATCH) }),
  environment: struct({ patches: structs(PATCH) }),
  resources: structs({ ...TEMPLATE_FIELDS, patches: structs({ ...PATCH, patchSetName: text }) }),
  writeConnectionSecretToRef: struct({ name: text, namespace: text, patches: structs(PATCH) }),
})

/** The function's input, unless the function would refuse it. */
export function readFunctionInput(request: WithInput) {
  const input = readInput(request, INPUT, explainUnknown)
  validateTemplates(input, 'function')
  return input
}

function explainUnknown(path: FieldPath): never {
  if (path.at(-1) !== 'mergeOptions') refuseUnknown(path)
  throw new InvalidInput(path, 'is for Resources mode: the function takes policy.toFieldPath')
}
