// Which steps of a Composition `check` can run, and running them.
import { InputError, type Manifest, manifestOf } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField, setField, textAt } from '@crossweave/resource'
import { XRD } from '@crossweave/schemas'
import { isRefusal } from '@crossweave/stand-ins'
import { functionOf } from '../our-functions.ts'
import { bundleManifest } from '../project.ts'
import { type Step, sharedModuleOf, stepsOf } from '../steps.ts'
import type { CheckFunctions } from './functions.ts'
import { type Example, type Rehearsal, rehearse } from './rehearse.ts'
import { sampleXr } from './sample-xr.ts'
import type { Subject } from './subject.ts'
import type { Surroundings } from './surroundings.ts'

interface Context extends Surroundings {
  functions: CheckFunctions
  onNote(note: string): void
}

/** Whether a step may compose what no rehearsal shows. */
export function isUnseen(step: Step, functions: CheckFunctions): boolean {
  const name = functionOf(step)
  if (name === undefined) return !functions.canRun?.(step) && !/status-transformer/.test(step.functionName ?? '')
  return (
    name === 'script' &&
    (!isRunnable(step, functions) || sharedModuleOf(textAt(step.input, ['composite']) ?? '') !== undefined)
  )
}

export async function rehearseAll(subject: Subject, context: Context): Promise<Rehearsal[]> {
  const { manifest, composite, sources } = subject
  const { functions, required, onNote } = context
  const all = stepsOf(manifest.value)
  for (const step of all.filter((each) => functionOf(each) === undefined && isUnseen(each, functions))) {
    onNote(`step ${step.name} of ${manifest.file} was not run, as it calls ${step.functionName}; pass --function`)
  }
  const xrd = composite?.manifest.value.kind === XRD ? composite.manifest : undefined
  const type = getField(manifest.value, ['spec', 'compositeTypeRef']) as { apiVersion: string; kind: string }
  const madeUp = (): Example => ({
    xr: manifestOf(sampleXr(type, composite, sources), 'a made-up XR'),
    origin: 'made up',
  })

  const runnable = all.filter((step) => isRunnable(step, functions))
  if (all.length > 0 && runnable.every((step) => functionOf(step) === 'usages')) return []
  const bundled = (await bundleManifest(manifest)).composition
  const rehearsals: Rehearsal[] = []
  for (const example of context.examples.length > 0 ? context.examples : [madeUp()]) {
    const run = async (steps: Step[]): Promise<Rehearsal | undefined> => {
      const composition = withSteps({ ...manifest, value: bundled }, steps)
      const rehearsal = await rehearse(example, { ...context.inputs, composition, xrd, required, run: functions.run })
      const excuse = excuseFor(rehearsal, steps, subject)
      if (!excuse) return rehearsal
      onNote(`step ${excuse.step} of ${manifest.file} was not run: ${excuse.why}`)
      const rest = steps.filter(({ name }) => name !== excuse.step)
      subject.hasUnseenSteps = true
      return rest.some((step) => functionOf(step) === 'script') ? run(rest) : undefined
    }
    const rehearsal = await run(runnable)
    // A wrong input is wrong for any XR, so it counts in full, and once.
    if (rehearsal?.failure instanceof InputError && /\binvalid input: /.test(rehearsal.failure.reason)) {
      return [{ ...rehearsal, origin: 'given' }]
    }
    if (rehearsal) rehearsals.push(rehearsal)
    if (rehearsal?.failure && example.origin === 'made up') {
      const cause = rehearsal.failure.message.split('\n')[0]
      onNote(
        `${manifest.file} does not render with a made-up XR, so not all of its output was checked; pass --xr (${cause})`,
      )
    }
  }
  return rehearsals
}

function isRunnable(step: Step, functions: CheckFunctions): boolean {
  const name = functionOf(step)
  if (name === undefined) return functions.canRun?.(step) ?? false
  // A step with a wrong input has its finding already, and would only fail again.
  if (name === 'usages') return functions.usages.checkInput(step.input).length === 0
  return name === 'script' && !step.input?.inlined && Boolean(step.input?.composite)
}

/** A failure of another's function that is no fault of the Composition: a stand-in's refusal, or a step left out. */
function excuseFor({ failure }: Rehearsal, steps: Step[], { manifest, hasUnseenSteps }: Subject) {
  const name = failure && 'step' in failure ? failure.step?.name : undefined
  if (!failure || name === undefined) return undefined
  const why = failure.message.replace(/^pipeline step ".*?" returned a fatal result: /, '').split('\n')[0]
  if (isRefusal(failure.message)) return { step: name, why }
  const earlier = stepsOf(manifest.value).findIndex((step) => step.name === name)
  const position = steps.findIndex((step) => step.name === name)
  const step = steps[position]
  const lacksEarlier = hasUnseenSteps && step && functionOf(step) === undefined && position < earlier
  return lacksEarlier ? { step: name, why: `it may need an earlier step that was not run (${why})` } : undefined
}

/** The Composition with only these steps. Places in them stay right. One in Resources mode has none to leave out. */
function withSteps(manifest: Manifest, steps: Step[]): Manifest {
  if (steps.length === 0) return manifest
  const value = structuredClone(manifest.value)
  setField(
    value,
    'spec.pipeline',
    steps.map(({ path }) => getField(manifest.value, path) as JsonObject),
  )
  const placeOf: Manifest['placeOf'] = (path = [], part) => {
    const step = path[1] === 'pipeline' && typeof path[2] === 'number' ? steps[path[2]] : undefined
    return manifest.placeOf(step ? [...step.path, ...path.slice(3)] : path, part)
  }
  return { ...manifest, value, placeOf }
}
