import type { Manifest } from '@crossweave/pipeline/files'
import { scriptStepsOf, sharedModuleOf, stepsOf } from '../steps.ts'
import { checkCopies } from './check-copies.ts'
import { checkFreezes } from './check-freezes.ts'
import { checkInputs } from './check-inputs.ts'
import { checkKeys } from './check-keys.ts'
import { checkLifecycle } from './check-lifecycle.ts'
import { checkMatchers } from './check-matchers.ts'
import { checkNested } from './check-nested.ts'
import { checkOptionalText, isOptional } from './check-optional-text.ts'
import { checkRendered } from './check-rendered.ts'
import { checkResourcesMode } from './check-resources-mode.ts'
import { checkExample, checkSchemas } from './check-schemas.ts'
import { checkSecrets } from './check-secrets.ts'
import { checkStability } from './check-stability.ts'
import { checkStructure } from './check-structure.ts'
import { checkTypes } from './check-types.ts'
import type { Finding } from './finding.ts'
import { readProgram } from './flow/program.ts'
import { type Trace, traceProgram } from './flow/trace.ts'
import type { CheckFunctions } from './functions.ts'
import { isUnseen, rehearseAll } from './rehearse-all.ts'
import { loadSources, type Source } from './sources.ts'
import type { Subject } from './subject.ts'
import type { Surroundings } from './surroundings.ts'

interface Context extends Surroundings {
  functions: CheckFunctions
  onFile(file: string): void
  /** Is told what could not be checked, and why. */
  onNote(note: string): void
}

/** Everything that is wrong with one Composition or Operation. */
export async function checkComposition(manifest: Manifest, context: Context): Promise<Finding[]> {
  const { functions, catalog, composite, unserved } = context
  const structure = checkStructure(manifest)
  const inputs = [...checkInputs(manifest, functions), ...(await checkResourcesMode(manifest))]
  const { sources, findings: scripts, files } = await loadSources(manifest)
  for (const file of files) context.onFile(file)
  await catalog.fetchNamedIn(sources.map(({ text }) => text).join('\n'))
  const traces = scripts.length === 0 ? await traceSteps(manifest, sources, context) : new Map<string, Trace>()
  const traced = [...traces.values()].flatMap((trace) => [...checkCopies(trace), ...checkOptionalText(trace)])
  // An Operation runs once, with no XR, so the time may well be its output, and there is nothing to render it for.
  if (manifest.value.kind !== 'Composition') {
    const keys = await checkKeys([], traces, functions.run)
    return [...structure, ...inputs, ...scripts, ...traced, ...keys, ...(await checkTypes(sources, catalog, undefined))]
  }

  if (!composite && !unserved && sources.length > 0) {
    context.onNote(`no XRD was found for ${manifest.file}, so this.spec and this.status were not checked; pass --xrd`)
  }
  const hasUnseenSteps = stepsOf(manifest.value).some((step) => isUnseen(step, functions))
  const subject: Subject = { manifest, sources, traces, catalog, composite, hasUnseenSteps }
  // A field that a Composition cannot have does not stop its steps from running.
  const isSound = structure.every(({ message }) => / is not a known field\b/.test(message))
  const canRun = isSound && scripts.length === 0 && !unserved
  if (!canRun) context.onNote(`${manifest.file} cannot be run as it is, so what it composes was not checked`)
  const [types, rehearsals] = await Promise.all([
    checkTypes(sources, catalog, composite),
    canRun ? rehearseAll(subject, context) : [],
  ])
  for (const { apiVersion, kind } of rehearsals.flatMap(({ resources }) => Object.values(resources))) {
    await catalog.fetch({ apiVersion: String(apiVersion), kind: String(kind) })
  }
  const found = [...structure, ...inputs, ...scripts, ...types, ...checkStability(rehearsals, subject)]
  // One mistake gets one finding, though the types and every resource that a loop makes may each show it.
  const isOnLine = (a: Finding, b: Finding) => a.file === b.file && a.line === b.line
  for (const finding of rehearsals.flatMap((rehearsal) => checkRendered(rehearsal, subject))) {
    const isRepeat = found.some((earlier) => earlier.severity === 'error' && isOnLine(earlier, finding))
    if (finding.rule === 'cycle' || !isRepeat) found.push(finding)
  }
  const typeErrors = types.filter(({ severity }) => severity === 'error')
  for (const finding of rehearsals.flatMap((rehearsal) => [
    ...checkSchemas(rehearsal, subject, { ...context, typeErrors }),
  ])) {
    const isSame = (earlier: Finding) => isOnLine(earlier, finding) && withoutOwner(earlier) === withoutOwner(finding)
    if (!found.some((earlier) => earlier.severity === 'error' && isSame(earlier))) found.push(finding)
  }
  return [
    ...found,
    ...traced,
    ...(await checkKeys(rehearsals, traces, functions.run)),
    ...(await checkLifecycle(rehearsals, subject, functions.run)),
    ...checkNested(rehearsals, subject),
    ...checkFreezes(rehearsals, subject),
    ...checkSecrets(rehearsals, subject),
    ...context.examples.flatMap((example) => checkExample(example, subject, context.onNote)),
    ...(canRun ? checkMatchers(rehearsals, subject, functions) : []),
  ]
}

async function traceSteps(manifest: Manifest, sources: Source[], { composite, onNote }: Context) {
  const traces = new Map<string, Trace>()
  for (const step of scriptStepsOf(manifest.value)) {
    if (sharedModuleOf(step.composite) || step.composite.trim() === '') continue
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
