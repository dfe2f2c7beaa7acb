import { dirname } from 'node:path'
import { findFunction, functionNamedBy, functionOf, stepsOf } from '@crossweave/authoring/project'
import type { Step } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { getField, metadataOf } from '@crossweave/resource'
import { standInFor } from '@crossweave/stand-ins'
import type { BuiltinName } from './builtins.ts'
import type { Runtime } from './functions.ts'
import type { Target, Targets } from './targets.ts'

const RUNTIME = 'render.crossplane.io/runtime'
const TARGET = `${RUNTIME}-development-target`

export interface Overrides {
  /** They hold for every Function. */
  annotations?: Record<string, string>
  targets?: Targets
}

/** Decides where a step runs. */
export function runtimeOf(step: Step, functions: readonly Manifest[], overrides: Overrides = {}): Runtime {
  if (step.standIn) return { standIn: step.standIn }
  const target = targetOf(step, overrides.targets)
  if (target) return target
  const declared = functions.find(({ value }) => metadataOf(value).name === step.functionName)?.value ?? {}
  const annotations = { ...metadataOf(declared).annotations, ...overrides.annotations }
  const isDevelopment = annotations[RUNTIME] === 'Development'

  const source = declared.kind ? String(getField(declared, 'spec.package') ?? '') : undefined
  const able = functionOf(step, source)
  // function-status-transformer and a team's own image take the same input as ours, so whoever runs one gets it.
  const isAnothers = isDevelopment && !functionNamedBy(step, source) && (able === 'status' || source !== undefined)
  if (able && !isAnothers) return { builtin: able }
  if (isDevelopment) return { target: annotations[TARGET] || 'localhost:9443' }
  const entry = findFunction(step.functionName, dirname(step.source.manifest.file))
  if (entry) return { entry }
  const standIn = standInFor(step, source)
  if (standIn) return { standIn }

  const problem = declared.kind ? 'its Function names no address' : 'no Function of that name was given'
  const reason =
    `"${step.functionName}" is not a Crossweave function, has no stand-in, and ${problem}. Crossweave starts no ` +
    `containers: give its address or its executable with --function ${step.functionName}=TARGET, ` +
    `or pass a file with its Function, annotated ${RUNTIME}: Development`
  throw new InputError(reason, step.source.manifest.placeOf([...step.source.path, 'functionRef', 'name']))
}

export function targetOf(step: { name: string; functionName?: string }, targets?: Targets): Target | undefined {
  return targets?.get(step.functionName ?? '') ?? targets?.get(step.name)
}

/** The functions of ours that a pipeline seems to use, going by its steps alone. */
export function likelyBuiltins(pipelineOwner: Manifest): BuiltinName[] {
  return stepsOf(pipelineOwner.value).flatMap((step) => functionOf(step) ?? [])
}
