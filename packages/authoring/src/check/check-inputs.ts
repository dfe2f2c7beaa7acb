import type { Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, textAt } from '@crossweave/resource'
import { didYouMean, readSchema, suggest, validate } from '@crossweave/schemas'
import { type core, toJSONSchema } from 'zod/mini'
import { functionOf, INPUT_TYPES } from '../our-functions.ts'
import { INPUT_GROUP, type Step, stepsOf } from '../steps.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import type { CheckFunctions } from './functions.ts'

/** What is wrong in the inputs of the steps that call our functions, regular expressions and templates included. */
export function checkInputs(manifest: Manifest, functions: CheckFunctions): Finding[] {
  return stepsOf(manifest.value).flatMap((step) => [
    ...checkName(step, manifest),
    ...checkInput(step, manifest, functions),
  ])
}

/** A slip in the name of one of our functions. Crossplane would find no Function of that name. */
function checkName({ functionName = '', path }: Step, manifest: Manifest): Finding[] {
  const [, start, end = ''] = /^((?:.*-)?crossweave-)(\w+)$/.exec(functionName) ?? []
  const meant = start && !(end in INPUT_TYPES) && suggest(end, Object.keys(INPUT_TYPES))
  if (!meant) return []
  const message = `Crossweave has no function ${functionName}${didYouMean(start + meant)}`
  return [warningAt(manifest.placeOf([...path, 'functionRef', 'name']), 'composition', message, start + meant)]
}

function checkInput(step: Step, manifest: Manifest, functions: CheckFunctions): Finding[] {
  const { input } = step
  const at = (path: FieldPath, part?: 'key') => manifest.placeOf([...step.path, 'input', ...path], part)
  const name = functionOf(step)
  if (!name) {
    if (!textAt(input, ['apiVersion'])?.startsWith(`${INPUT_GROUP}/`)) return []
    const kinds = [INPUT_TYPES.script.kind, INPUT_TYPES.usages.kind]
    const suggestion = suggest(String(input?.kind), kinds)
    return [errorAt(at(['kind']), 'input', `kind must be ${kinds.join(' or ')}${didYouMean(suggestion)}`, suggestion)]
  }
  if (!input) return name === 'script' ? [errorAt(at([]), 'input', 'a script step needs an input')] : []

  // The API server insists on both. The status function, like the one it stands in for, takes any value in them.
  for (const [field, wanted] of Object.entries(INPUT_TYPES[name])) {
    if (input[field] === wanted || (name === 'status' && textAt(input, [field]))) continue
    return [errorAt(at([field]), 'input', `the ${field} of this step's input must be ${wanted}`)]
  }

  const violations = [...validate(input, schemaOf(functions[name].inputSchema))]
  const findings = violations.map(({ rule, path, message, suggestion }) =>
    errorAt(at(path, rule === 'unknown' ? 'key' : undefined), 'input', message, suggestion),
  )
  if (name === 'script') {
    const hasScript = textAt(input, ['composite'])?.trim() || textAt(input, ['inlined'])
    if (hasScript || findings.length > 0) return findings
    return [errorAt(at(['composite']), 'input', 'the input has no script: set composite to a script or to its file')]
  }
  // The function has the last word on its input. Where it refuses a field, the schema adds the one that was meant.
  return functions[name].checkInput(input).map(({ path, severity, message }) => {
    const field = formatFieldPath(path)
    const index = violations.findIndex((other) => other.rule === 'unknown' && formatFieldPath(other.path) === field)
    return findings[index] ?? { ...errorAt(at(path), 'input', message), severity }
  })
}

function schemaOf(inputSchema: core.$ZodType) {
  const json = toJSONSchema(inputSchema, { target: 'openapi-3.0', io: 'input', unrepresentable: 'any' })
  return readSchema(json as JsonObject)
}
