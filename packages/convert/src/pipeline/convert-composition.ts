import { INPUT_TYPES } from '@crossweave/authoring/new-project'
import { formatPlace, InputError, type Manifest, type Place } from '@crossweave/pipeline/files'
import type { Definition } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { getField, listAt, objectAt, textAt } from '@crossweave/resource'
import { scopeOf } from '@crossweave/schemas'
import { assign, BLANK, comment, literal, path, THIS } from '../code/build.ts'
import { kebabCase, Names } from '../code/names.ts'
import { printScript } from '../code/print-script.ts'
import type { Statement } from '../code/syntax.ts'
import { tidy } from '../code/tidy.ts'
import { xrType } from '../code/types.ts'
import type { FrontEnd, Source } from '../front-end.ts'
import { AUTO_READY, LOOKUPS, replacesAutoReady } from './auto-ready.ts'
import { sourcesIn } from './source.ts'
import { namedResources, RESOURCES_FIELDS, type Stage, stagesOf } from './stages.ts'
import { compositionYaml, type WrittenStep } from './write-yaml.ts'

export interface Converted {
  /** The new Composition. */
  yaml: string
  /** By file name. */
  scripts: Map<string, string>
  /** If the old one has unnamed resources: the same, with their names. */
  named: JsonObject | undefined
  /** The functions of the steps that stay. `hasStandIn` tells whether one can run with no program. */
  kept: { step: string; function: string; hasStandIn: boolean }[]
  /** Those that it calls, and the old one did not. */
  addedFunctions: string[]
  notes: string[]
}

const SCRIPT_FUNCTION = 'crossweave-script'

/** Whether it has a step that `convertComposition` takes. */
export function isConvertible(composition: Manifest): boolean {
  return stagesOf(composition).some(({ frontEnd }) => frontEnd)
}

/**
 * `definition` is that of its XR, without which the code must allow for any field being missing. With
 * `hasTypes`, the project has the types of that definition.
 */
export function convertComposition(
  composition: Manifest,
  definition: Definition | undefined,
  hasTypes = true,
  required: readonly Manifest[] = [],
): Converted {
  const stages = stagesOf(composition)
  if (!stages.some(({ frontEnd }) => frontEnd)) {
    const reason =
      'there is nothing to convert: this takes Resources mode, function-patch-and-transform and function-go-templating'
    throw new InputError(reason, composition.placeOf(['spec', 'pipeline']))
  }
  const sourceAt = sourcesIn(composition)
  const header = sourceAt([]).commentsAt([])
  const notes = new Set<string>()
  const note = (message: string, place?: Place) => void notes.add(place ? `${formatPlace(place)}: ${message}` : message)
  const stepComments = stages.map(({ at, frontEnd }) =>
    frontEnd ? (at[1] === 'pipeline' ? sourceAt(at).commentsAt([]) : []) : sourceAt(at).commentsIn([]),
  )
  const drafts = new Map(
    stages.flatMap((stage) =>
      stage.frontEnd
        ? [[stage, draftOf(stage, stages, composition, definition, required, sourceAt(stage.inputAt), note)] as const]
        : [],
    ),
  )
  const dropsAutoReady = replacesAutoReady(
    stages,
    [...drafts.values()].map(({ script }) => script),
  )
  const isListed = [...drafts.values()].some(({ script }) => script.listsResources)
  if (isListed && [...drafts.values()].some(({ script }) => script.hasDependencies)) {
    note('no Usages are made, as a template goes through all observed resources and would find them there')
  }
  const fileNames = new Set<string>()
  const scripts = new Map<string, string>()
  const steps = stages.flatMap((stage, index): WrittenStep[] => {
    const [draft, comments = []] = [drafts.get(stage), stepComments[index]]
    if (!draft) return dropsAutoReady && stage.function === AUTO_READY ? [] : [{ step: stage.step, comments }]
    const kind = textAt(composition.value, 'spec.compositeTypeRef.kind') ?? ''
    const file = `${freeName(drafts.size > 1 ? String(stage.step.step) : stemOf(kind), fileNames)}.ts`
    const isAutoReady = dropsAutoReady || (draft.script.needsAutoReady && !draft.hasAutoReady)
    const unplaced = sourceAt(stage.at).commentsIn([])
    const settings = settingsOf(Boolean(isAutoReady), Boolean(draft.script.hasDependencies) && !isListed)
    const body = [comment(unplaced), ...settings, BLANK, ...draft.script.body]
    scripts.set(file, printScript(tidy({ ...draft.script, body }, draft.names), hasTypes ? definition : undefined))
    const { input: _, ...rest } = stage.step
    const input = { ...INPUT_TYPES.script, composite: `./${file}` }
    return [{ step: { ...rest, functionRef: { name: SCRIPT_FUNCTION }, input }, comments }]
  })

  const spec = Object.entries(objectAt(composition.value, 'spec')).filter(
    ([key]) => ![...RESOURCES_FIELDS, 'mode', 'pipeline'].includes(key),
  )
  const others = Object.keys(composition.value).flatMap((key) => sourceAt([]).commentsIn([key]))
  const head = { ...withoutServerFields(composition.value), spec: { ...Object.fromEntries(spec), mode: 'Pipeline' } }
  const kept = stages.filter((stage) => steps.some(({ step }) => step === stage.step))
  return {
    yaml: compositionYaml(head, [...header, ...others], steps),
    scripts,
    named: namedOf(composition, stages),
    kept: kept.map((stage) => ({
      step: String(stage.step.step),
      function: textAt(stage.step, 'functionRef.name') ?? '',
      hasStandIn: stage.function !== undefined,
    })),
    addedFunctions: [
      SCRIPT_FUNCTION,
      ...kept.flatMap((stage) => (stage.at[1] === 'pipeline' ? [] : (stage.function ?? []))),
    ],
    notes: [...notes],
  }
}

/** `XPostgreSQLInstance` as `postgre-sql-instance`. */
export function stemOf(kind: string): string {
  return kebabCase(kind.replace(/^(X|Composite)(?=[A-Z])/, '')) || 'compose'
}

/** A name for a file or a folder, of letters, digits and dashes. It is added to `taken`. */
export function freeName(text: string, taken: Set<string>): string {
  const stem = kebabCase(text).slice(0, 80) || 'compose'
  let name = stem
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`
  taken.add(name)
  return name
}

function draftOf(
  stage: Stage,
  stages: readonly Stage[],
  composition: Manifest,
  definition: Definition | undefined,
  required: readonly Manifest[],
  source: Source,
  note: (message: string, place?: Place) => void,
) {
  const [before, after] = [stages.slice(0, stages.indexOf(stage)), stages.slice(stages.indexOf(stage) + 1)]
  const names = new Names()
  const hasAutoReady = after.some((each) => each.function === AUTO_READY)
  const script = (stage.frontEnd as FrontEnd)({
    name: String(stage.step.step),
    input: objectAt(stage.step, 'input'),
    source,
    xr: xrType(definition?.schema, definition?.isNamespaced ?? false),
    xrKind: {
      apiVersion: textAt(composition.value, 'spec.compositeTypeRef.apiVersion'),
      kind: textAt(composition.value, 'spec.compositeTypeRef.kind'),
    },
    hasXrd: definition !== undefined,
    isLegacy:
      stage.function === 'Resources mode' ||
      (definition !== undefined && scopeOf(definition.manifest.value) === 'LegacyCluster'),
    isFirst: before.every((each) => LOOKUPS.has(each.function)),
    isLast: after.every((each) => each.function === AUTO_READY),
    hasAutoReady,
    required,
    names,
    note,
  })
  return { script, names, hasAutoReady }
}

function settingsOf(isAutoReady: boolean, hasUsages: boolean): Statement[] {
  const set = (member: string, value: boolean) => assign(path(THIS, member), literal(value))
  return [...(isAutoReady ? [] : [set('autoReady', false)]), ...(hasUsages ? [set('usages', true)] : [])]
}

function namedOf(composition: Manifest, stages: readonly Stage[]): JsonObject | undefined {
  const isUnnamed = listAt(composition.value, 'spec.resources').some((entry) => !getField(entry, 'name'))
  if (!isUnnamed || !stages.some((stage) => stage.function === 'Resources mode')) return undefined
  return {
    ...withoutServerFields(composition.value),
    spec: { ...objectAt(composition.value, 'spec'), resources: namedResources(composition) },
  }
}

/** A Composition from `kubectl get` could not be applied again with these. */
export function withoutServerFields({ status: _, ...object }: JsonObject): JsonObject {
  const { uid, resourceVersion, generation, creationTimestamp, managedFields, ownerReferences, ...metadata } = objectAt(
    object,
    'metadata',
  )
  const { 'kubectl.kubernetes.io/last-applied-configuration': applied, ...annotations } = objectAt(
    metadata,
    'annotations',
  )
  return { ...object, metadata: { ...metadata, ...(applied !== undefined && { annotations }) } }
}
