import type { JsonObject } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import { anyMap, flag, inputOf, need, readInput, struct, structs, text, type WithInput } from '../input.ts'
import {
  type ConnectionDetail,
  PATCH_FIELDS,
  type Patch,
  type ReadinessCheck,
  TEMPLATE_FIELDS,
  type Templates,
  type Transform,
  V1_POLICY,
} from '../patch-and-transform/input.ts'
import { validateTemplates } from '../patch-and-transform/validate.ts'
import { checkCrdRules } from './crd-rules.ts'

const PATCHES = structs({ ...PATCH_FIELDS, policy: V1_POLICY, patchSetName: text })
const INPUT = inputOf({
  patchSets: structs({ name: text, patches: PATCHES }),
  resources: structs({ ...TEMPLATE_FIELDS, patches: PATCHES }),
  environment: struct({ patches: PATCHES, defaultData: anyMap }),
  // The host adds these two: whether it made the entries' names up, and what the XR refers to that does not exist.
  unnamed: flag,
  absent: anyMap,
})

/** The Composition as an API server stores it, with its defaults and with no unknown field. */
export function readTemplates(
  request: WithInput,
  onUnknown: (path: FieldPath) => void,
): Templates & { defaultData: JsonObject; areNamed: boolean; absent: JsonObject } {
  const { patchSets, resources, environment, unnamed, absent } = readInput(request, INPUT, onUnknown)
  checkCrdRules({ patchSets, resources, environment })
  const templates = {
    patchSets: patchSets?.map(withPatchDefaults),
    environment: environment && withPatchDefaults(environment),
    resources: resources?.map((template, index) => {
      if (resources.findIndex(({ name }) => name === template.name) < index) {
        throw new InvalidInput(['resources', index, 'name'], 'is the name of an earlier resource')
      }
      return {
        ...withPatchDefaults(template),
        base: need(template.base, ['resources', index, 'base']),
        connectionDetails: template.connectionDetails?.map(withDetailDefaults),
        readinessChecks: template.readinessChecks?.map(withCheckDefaults),
      }
    }),
  }
  validateTemplates(templates, 'v1')
  return { ...templates, defaultData: environment?.defaultData ?? {}, areNamed: !unnamed, absent: absent ?? {} }
}

function withPatchDefaults<T extends { patches?: Patch[] | null | undefined }>(owner: T): T {
  const patches = owner.patches?.map((patch) => ({
    ...patch,
    transforms: patch.transforms?.map(withTransformDefaults),
  }))
  return { ...owner, patches }
}

function withTransformDefaults({ math, match, string, ...rest }: Transform): Transform {
  return {
    ...rest,
    math: math && { ...math, type: math.type ?? 'Multiply' },
    match: match && { ...match, patterns: match.patterns?.map((each) => ({ ...each, type: each.type ?? 'literal' })) },
    string: string && { ...string, type: string.type ?? 'Format' },
  }
}

function withDetailDefaults(detail: ConnectionDetail): ConnectionDetail {
  const has = (field: keyof ConnectionDetail) => typeof detail[field] === 'string'
  const isField = has('fromFieldPath') && !has('fromConnectionSecretKey')
  const type = detail.type ?? (has('value') ? 'FromValue' : isField ? 'FromFieldPath' : 'FromConnectionSecretKey')
  return {
    ...detail,
    type,
    name: detail.name ?? (type === 'FromConnectionSecretKey' ? detail.fromConnectionSecretKey : ''),
  }
}

/** In v1, an empty text or a zero is as good as none. */
function withCheckDefaults({
  type,
  fieldPath,
  matchString,
  matchInteger,
  matchCondition,
}: ReadinessCheck): ReadinessCheck {
  return {
    type,
    fieldPath: fieldPath || undefined,
    matchString: matchString || undefined,
    matchInteger: matchInteger || undefined,
    matchCondition: matchCondition && { type: matchCondition.type ?? 'Ready', status: matchCondition.status ?? 'True' },
  }
}
