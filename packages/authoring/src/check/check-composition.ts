import { type Manifest, manifestOf } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { setField } from '@crossweave/resource'
import { validate, XRD } from '@crossweave/schemas'
import { textAt, valueAt } from '../json.ts'
import { functionOf } from '../our-functions.ts'
import { bundleManifest } from '../project.ts'
import { isModuleReference, type Step, scriptStepsOf, stepsOf } from '../steps.ts'
import { checkCopies } from './check-copies.ts'
import { checkFreezes } from './check-freezes.ts'
import { checkInputs } from './check-inputs.ts'
import { checkKeys } from './check-keys.ts'
import { checkLifecycle } from './check-lifecycle.ts'
import { checkMatchers } from './check-matchers.ts'
import { checkOptionalText, isOptional } from './check-optional-text.ts'
import { checkRendered } from './check-rendered.ts'
import { wholeObject } from './check-schemas.ts'
import { checkSecrets } from './check-secrets.ts'
import { checkStability } from './check-stability.ts'
import { checkStructure } from './check-structure.ts'
import { checkTypes } from './check-types.ts'
import { errorAt, type Finding } from './finding.ts'
import { readProgram } from './flow/program.ts'
import { type Trace, traceProgram } from './flow/trace.ts'
import type { CheckFunctions } from './functions.ts'
import { type Example, type Rehearsal, rehearse } from './rehearse.ts'
import { sampleXr } from './sample-xr.ts'
import { loadSources, type Source } from './sources.ts'
import type { Subject } from './subject.ts'
import type { Surroundings } from './surroundings.ts'

interface Context extends Surroundings {
  functions: CheckFunctions
  onFile(file: string): void
  /** Is told what could not be checked, and why. */
  onNote(note: string): void
}

/** Well-known functions that compose nothing. */
const COMPOSES_NOTHING = /auto-ready|environment-configs|extra-resources|sequencer|status-transformer/

/** Everything that is wrong with one Composition or Operation. */
export async function checkComposition(manifest: Manifest, context: Context): Promise<Finding[]> {
  const { functions, catalog, composite } = context
  const structure = checkStructure(manifest)
  const inputs = checkInputs(manifest, functions)
  const { sources, findings: scripts, files } = await loadSources(manifest)
  for (const file of files) context.onFile(file)
  const traces = scripts.length === 0 ? await traceSteps(manifest, sources, context) : new Map<string, Trace>()
  const traced = [...traces.values()].flatMap((trace) => [...checkCopies(trace), ...checkOptionalText(trace)])
  // An Operation runs once, with no XR, so the time may well be its output, and there is nothing to render it for.
  if (manifest.value.kind !== 'Composition') {
    const keys = await checkKeys([], traces, functions.run)
    return [...structure, ...inputs, ...scripts, ...traced, ...keys, ...(await checkTypes(sources, catalog, undefined))]
  }

  if (!composite && sources.length > 0) {
    context.onNote(`no XRD was found for ${manifest.file}, so this.spec and this.status were not checked; pass --xrd`)
  }
  for (const step of stepsOf(manifest.value).filter((each) => functionOf(each) === undefined && isUnseen(each))) {
    context.onNote(`step ${step.name} of ${manifest.file} was not run, as it calls ${step.functionName}`)
  }
  const hasUnseenSteps = stepsOf(manifest.value).some(isUnseen)
  const subject: Subject = { manifest, sources, traces, catalog, composite, hasUnseenSteps }
  const canRun = structure.length === 0 && scripts.length === 0
  const [types, rehearsals] = await Promise.all([
    checkTypes(sources, catalog, composite),
    canRun ? rehearseAll(subject, context) : [],
  ])
  const found = [...structure, ...inputs, ...scripts, ...types, ...checkStability(rehearsals, subject)]
  // One mistake gets one finding, though the types and every resource that a loop makes may each show it.
  const isRepeat = (a: Finding, b: Finding) =>
    a.file === b.file &&
    a.severity === 'error' &&
    a.line === b.line &&
    (a.rule !== 'schema' || withoutOwner(a) === withoutOwner(b))
  for (const finding of rehearsals.flatMap((rehearsal) => checkRendered(rehearsal, subject))) {
    if (finding.rule === 'cycle' || !found.some((earlier) => isRepeat(earlier, finding))) found.push(finding)
  }
  return [
    ...found,
    ...traced,
    ...(await checkKeys(rehearsals, traces, functions.run)),
    ...(await checkLifecycle(rehearsals, subject, functions.run)),
    ...checkFreezes(rehearsals, subject),
    ...checkSecrets(rehearsals, subject),
    ...checkExamples(context),
    ...(canRun ? checkMatchers(rehearsals, subject, functions) : []),
  ]
}

async function traceSteps(manifest: Manifest, sources: Source[], { composite, onNote }: Context) {
  const traces = new Map<string, Trace>()
  for (const step of scriptStepsOf(manifest.value)) {
    if (isModuleReference(step.composite) || step.composite.trim() === '') continue
    const program = await readProgram(step, manifest, sources)
    const trace = program && traceProgram(program, (member) => isOptional(composite?.schema, member))
    if (trace) traces.set(step.name, trace)
    else
      onNote(
        `step ${step.name} of ${manifest.file} could not be followed for the rules copy, key, lifecycle and optional`,
      )
  }
  return traces
}

function withoutOwner({ message }: Finding): string {
  return message.slice(message.indexOf(': '))
}

function isUnseen(step: Step): boolean {
  const name = functionOf(step)
  if (name === undefined) return !COMPOSES_NOTHING.test(step.functionName ?? '')
  return name === 'script' && (!isRunnable(step) || isModuleReference(textAt(step.input, 'composite') ?? ''))
}

function isRunnable(step: Step): boolean {
  const name = functionOf(step)
  return name === 'usages' || (name === 'script' && !step.input?.inlined && Boolean(step.input?.composite))
}

async function rehearseAll(subject: Subject, context: Context): Promise<Rehearsal[]> {
  const { manifest, composite, sources } = subject
  const { functions, required, onNote } = context
  // A step with a wrong input has its finding already, and would only fail again.
  const steps = stepsOf(manifest.value).filter((step) => {
    return isRunnable(step) && (functionOf(step) !== 'usages' || functions.usages.checkInput(step.input).length === 0)
  })
  if (!steps.some((step) => functionOf(step) === 'script')) return []
  const bundled = structuredClone((await bundleManifest(manifest)).composition)
  setField(
    bundled,
    'spec.pipeline',
    steps.map(({ path }) => valueAt(bundled, ...path) as JsonObject),
  )
  const composition = { ...manifestOf(bundled, manifest.file), placeOf: () => manifest.placeOf(['spec', 'pipeline']) }
  const xrd = composite?.manifest.value.kind === XRD ? composite.manifest : undefined

  const type = valueAt(bundled, 'spec', 'compositeTypeRef') as { apiVersion: string; kind: string }
  const madeUp = (): Example => ({
    xr: manifestOf(sampleXr(type, composite, sources), 'a made-up XR'),
    origin: 'made up',
  })
  const rehearsals: Rehearsal[] = []
  for (const example of context.examples.length > 0 ? context.examples : [madeUp()]) {
    const rehearsal = await rehearse(example, { composition, xrd, required, run: functions.run })
    rehearsals.push(rehearsal)
    if (rehearsal.failure && example.origin === 'made up') {
      const cause = rehearsal.failure.message.split('\n')[0]
      onNote(`${manifest.file} does not render with a made-up XR, so its output was not checked; pass --xr (${cause})`)
    }
  }
  return rehearsals
}

function checkExamples({ examples, composite }: Context): Finding[] {
  if (!composite) return []
  return examples.flatMap(({ xr, origin }) =>
    [...validate(xr.value, wholeObject(composite.schema))].map(({ rule, path, message, suggestion }): Finding => {
      const finding = errorAt(xr.placeOf(path, rule === 'unknown' ? 'key' : 'value'), 'schema', message, suggestion)
      return origin === 'given' ? finding : { ...finding, severity: 'warning' }
    }),
  )
}
