import { basename, dirname, join, resolve } from 'node:path'
import { formatPlace, InputError, type Manifest, manifestOf } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField, listAt, textAt } from '@crossweave/resource'
import { listOf, METADATA, OPEN_OBJECT, objectOf, TEXT, validate } from '@crossweave/schemas'
import { isWithin } from '../folders.ts'
import { dnsLabel } from '../our-functions.ts'
import type { Repository } from '../repository/read-repository.ts'

const GROUP = 'meta.pkg.crossplane.io'
const TYPE = { apiVersion: `${GROUP}/v1`, kind: 'Configuration' }
const PROJECT_ANNOTATIONS = ['maintainer', 'source', 'license', 'description', 'readme']

// Crossplane passes over a field that it does not know, so a misspelt dependsOn would install nothing.
const CONFIGURATION = objectOf(
  {
    apiVersion: { ...TEXT, enum: [TYPE.apiVersion, `${GROUP}/v1alpha1`] },
    kind: TEXT,
    metadata: { ...METADATA, required: ['name'] },
    spec: objectOf({
      crossplane: objectOf({ version: TEXT }, ['version']),
      dependsOn: listOf(OPEN_OBJECT),
      capabilities: listOf(TEXT),
    }),
  },
  ['metadata'],
)

/** A package's metadata: the folder's crossplane.yaml, or what its crossplane-project.yaml says, or else just a name. */
export function metadataFor(folder: string, { manifests, files }: Repository): Manifest {
  const inGroup = (group: string) =>
    manifests.filter(({ value }) => textAt(value, ['apiVersion'])?.startsWith(`${group}/`))
  const usual = join(folder, 'crossplane.yaml')
  if (files.some(({ path }) => path === usual) && !inGroup(GROUP).some(({ file }) => file === usual)) {
    const reason = `expected a package's metadata here, with apiVersion ${TYPE.apiVersion} and kind ${TYPE.kind}`
    throw new InputError(reason, { file: usual })
  }
  const own = inGroup(GROUP).filter(({ value }) => !['Function', 'Provider'].includes(String(value.kind)))
  const projects = inGroup('dev.crossplane.io').filter(({ value }) => value.kind === 'Project')
  const [first, second] = own.length > 0 ? own : projects.map(fromProject)
  if (!first) {
    const name =
      dnsLabel(
        basename(resolve(folder))
          .toLowerCase()
          .replace(/[\s_]+/g, '-'),
      ) || 'configuration'
    return manifestOf({ ...TYPE, metadata: { name } }, folder)
  }
  if (second) {
    const reason = `this describes a second package, after ${formatPlace(first.placeOf())}`
    throw new InputError(`${reason}: name the folder of one, or leave one out with --ignore`, second.placeOf())
  }
  if (first.value.kind !== TYPE.kind) throw new InputError(`kind must be ${TYPE.kind}`, first.placeOf(['kind']))
  const [violation] = validate(first.value, CONFIGURATION)
  if (!violation) return first
  throw new InputError(violation.message, first.placeOf(violation.path, violation.rule === 'unknown' ? 'key' : 'value'))
}

/** A subfolder with metadata and objects of its own is a package apart, and does not describe what lies beside it. */
export function checkDescribesAll(metadata: Manifest, contents: readonly Manifest[]): void {
  const isInside = ({ file }: Manifest) => isWithin(resolve(file), resolve(dirname(metadata.file)))
  const outside = contents.find((each) => !isInside(each))
  if (!outside || !contents.some(isInside)) return
  const reason = `this describes the package of its own folder, which ${outside.file} is not in`
  throw new InputError(
    `${reason}: name that folder, move this file up, or leave one out with --ignore`,
    metadata.placeOf(),
  )
}

function fromProject(project: Manifest): Manifest {
  const { value } = project
  const runtime = listAt(value, ['spec', 'dependencies'])
    .map((entry, index) => ({ xpkg: getField(entry, ['xpkg']) ?? null, index }))
    .filter(({ xpkg }) => xpkg && getField(xpkg, ['apiOnly']) !== true)
  const annotations = PROJECT_ANNOTATIONS.flatMap((field) => {
    const text = textAt(value, ['spec', field])
    return text ? [[`meta.crossplane.io/${field}`, text]] : []
  })
  const crossplane = getField(value, ['spec', 'crossplane'])
  const configuration: JsonObject = {
    ...TYPE,
    metadata: { name: getField(value, ['metadata', 'name']) ?? null, annotations: Object.fromEntries(annotations) },
    spec: { ...(crossplane && { crossplane }), dependsOn: runtime.map(({ xpkg }) => xpkg) },
  }
  const placeOf: Manifest['placeOf'] = (path = [], part) => {
    const entry = path[1] === 'dependsOn' && runtime[Number(path[2])]
    return project.placeOf(entry ? ['spec', 'dependencies', entry.index, 'xpkg', ...path.slice(3)] : path, part)
  }
  return { ...project, value: configuration, placeOf }
}
