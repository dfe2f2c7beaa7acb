import { isResourcesMode } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import { getField, listAt, textAt } from '@crossweave/resource'
import { listOf, METADATA, OPEN_OBJECT, objectOf, type Schema, TEXT, TEXT_MAP, validate } from '@crossweave/schemas'
import { pipelinePath, stepsOf } from '../steps.ts'
import { errorAt, type Finding } from './finding.ts'

const BY_NAME = objectOf({ name: TEXT }, ['name'])
const WANTED = { requirementName: TEXT, apiVersion: TEXT, kind: TEXT }

const STEP = objectOf(
  {
    step: TEXT,
    functionRef: BY_NAME,
    input: OPEN_OBJECT,
    credentials: listOf(
      objectOf(
        {
          name: TEXT,
          source: { ...TEXT, enum: ['None', 'Secret'] },
          secretRef: objectOf({ name: TEXT, namespace: TEXT }, ['name', 'namespace']),
        },
        ['name', 'source'],
      ),
    ),
    requirements: objectOf({
      requiredResources: listOf(
        objectOf({ ...WANTED, name: TEXT, namespace: TEXT, matchLabels: TEXT_MAP }, Object.keys(WANTED)),
      ),
      requiredSchemas: listOf(objectOf(WANTED, Object.keys(WANTED))),
    }),
  },
  ['step', 'functionRef'],
)
const PIPELINE: Schema = { ...listOf(STEP), minItems: 1, maxItems: 99 }

const IN_ANY_MODE = {
  compositeTypeRef: objectOf({ apiVersion: TEXT, kind: TEXT }, ['apiVersion', 'kind']),
  mode: { ...TEXT, enum: ['Pipeline', 'Resources'] },
  pipeline: PIPELINE,
  writeConnectionSecretsToNamespace: TEXT,
  publishConnectionDetailsWithStoreConfigRef: BY_NAME,
}
const COMPOSITION = objectOf(IN_ANY_MODE, ['compositeTypeRef', 'pipeline'])
// The stand-in that runs these checks what is in them.
const RESOURCES_MODE = objectOf(
  {
    ...IN_ANY_MODE,
    resources: { ...listOf(OPEN_OBJECT), minItems: 1 },
    patchSets: listOf(OPEN_OBJECT),
    environment: OPEN_OBJECT,
  },
  ['compositeTypeRef', 'resources'],
)
const OPERATION: Schema = { ...objectOf({ pipeline: PIPELINE }, ['pipeline']), rest: {} }

/** What is wrong with a Composition or an Operation itself, apart from its steps' inputs. */
export function checkStructure(manifest: Manifest): Finding[] {
  const { value } = manifest
  const specPath = pipelinePath(value)?.slice(0, -1) ?? []
  const header: Schema = {
    ...objectOf({ apiVersion: TEXT, metadata: METADATA }, ['apiVersion', 'metadata']),
    rest: {},
  }
  const spec = value.kind !== 'Composition' ? OPERATION : isResourcesMode(value) ? RESOURCES_MODE : COMPOSITION
  const violations = [...validate(value, header), ...validate(getField(value, specPath) ?? {}, spec, specPath)]
  const findings = violations.map(({ rule, path, message, suggestion }) =>
    errorAt(manifest.placeOf(path, rule === 'unknown' ? 'key' : 'value'), 'composition', message, suggestion),
  )

  const seen = new Set<string>()
  for (const { path } of stepsOf(value)) {
    const name = textAt(value, [...path, 'step'])
    if (name && seen.has(name)) {
      findings.push(errorAt(manifest.placeOf([...path, 'step']), 'composition', `two steps are named "${name}"`))
    }
    seen.add(name ?? '')
  }
  const empty = listAt(value, [...specPath, 'pipeline']).indexOf(null)
  if (empty >= 0)
    findings.push(errorAt(manifest.placeOf([...specPath, 'pipeline', empty]), 'composition', 'this step is empty'))
  return findings
}
