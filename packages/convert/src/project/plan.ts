import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import {
  isFolder,
  type NewProject,
  ROLLBACK_FOLDER,
  SCRIPTS,
  sampleXr,
  TEMPLATE,
} from '@crossweave/authoring/new-project'
import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import type { Definition } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { textAt } from '@crossweave/resource'
import {
  type Converted,
  convertComposition,
  freeName,
  isConvertible,
  stemOf,
  withoutServerFields,
} from '../pipeline/convert-composition.ts'
import { plainYaml } from '../pipeline/write-yaml.ts'
import { type Given, readInputs, type Subject } from './inputs.ts'
import { testFile } from './test-file.ts'

/** What was made of one Composition. Paths start at the project's folder. */
export interface Conversion extends Pick<Converted, 'kept' | 'addedFunctions' | 'notes'> {
  name: string
  /** The file that it came from. */
  source: string
  files: { composition: string; xr: string; xrd?: string; required?: string }
  /** If not, the XR in `files` is made up. */
  hasExample: boolean
  /** A copy of the old Composition, to compare with and to go back to. */
  original: string
  /** Whether that copy gives names to resources that had none, and so must be applied first. */
  isRenamed: boolean
}

export interface Plan {
  project: NewProject
  conversions: Conversion[]
  /** Why some of several Compositions were not converted. */
  errors: InputError[]
  notes: string[]
}

/** Folders that have a meaning to the commands that read a project. */
const RESERVED = ['types', 'dist', 'test', 'tests', 'examples', 'node-modules', 'crossweave-packages', ROLLBACK_FOLDER]

/** Works out the whole project, and writes nothing. One Composition goes at its top, and each of several in a folder. */
export function planProject(given: Given): Plan {
  const { compositions, subjectOf, errors, warnings } = readInputs(given)
  const isSingle = compositions.length === 1 && !isFolder(given.path)
  const files = new Map([['tsconfig.json', TEMPLATE['tsconfig.json']]])
  const notes = [...warnings]
  const attempt = <T>(act: () => T[]): T[] => {
    try {
      return act()
    } catch (error) {
      if (isSingle || !(error instanceof InputError)) throw error
      errors.push(error)
      return []
    }
  }
  const subjects = compositions.flatMap((composition) =>
    attempt(() => {
      if (isSingle || isConvertible(composition)) return [subjectOf(composition)]
      notes.push(`${formatPlace(composition.placeOf())}: left out, as it has no step to convert`)
      return []
    }),
  )
  const all = subjects.flatMap(({ definition }) => definition ?? [])
  const folders = new Set(RESERVED)
  const conversions = subjects.flatMap((subject) =>
    attempt(() => {
      const { composition, definition } = subject
      const rival = definition && rivalOf(definition, all)
      if (rival)
        subject.notes.push(`${rival.manifest.file} defines its XR otherwise, so the project has no types for that`)
      const converted = convertComposition(composition, definition, !rival, subject.required)
      return [addFiles(subject, converted, isSingle ? '' : freeName(folderFor(composition), folders), files)]
    }),
  )
  const definitions = all.filter((each) => !rivalOf(each, all))
  if (conversions.length === 0 && errors.length === 0) {
    throw new InputError(`found no Composition${compositions.length > 0 ? ' with a step to convert' : ''}`, {
      file: given.path,
    })
  }

  return {
    project: { files, definitions, scripts: scriptsOf(isSingle ? conversions[0] : undefined) },
    conversions,
    errors,
    notes,
  }
}

/** A project has room for only one definition of a kind. */
function rivalOf({ apiVersion, kind, source }: Definition, all: readonly Definition[]): Definition | undefined {
  return all.find(
    (each) => each.apiVersion === apiVersion && each.kind === kind && !isDeepStrictEqual(each.source, source),
  )
}

function addFiles(
  { composition, definition, example, required, notes }: Subject,
  converted: Converted,
  folder: string,
  files: Map<string, string>,
): Conversion {
  const add = (name: string, text: string) => {
    files.set(posix.join(folder, name), text)
    return posix.join(folder, name)
  }
  const addYaml = (name: string, objects: JsonObject[]) => add(name, objects.map(plainYaml).join('---\n'))
  const [apiVersion = '', kind = ''] = ['apiVersion', 'kind'].map((key) =>
    textAt(composition.value, ['spec', 'compositeTypeRef', key]),
  )
  const sources = [...converted.scripts.values()].map((text) => ({ text }))
  const paths = {
    xr: addYaml('xr.yaml', [example?.value ?? sampleXr({ apiVersion, kind }, definition, sources)]),
    composition: add('composition.yaml', converted.yaml),
    ...(definition && { xrd: add('xrd.yaml', copyOf(definition.manifest)) }),
    ...(required.length > 0 && {
      required: addYaml(
        'required.yaml',
        required.map(({ value }) => value),
      ),
    }),
  }
  for (const [name, text] of converted.scripts) add(name, text)
  const original = `${ROLLBACK_FOLDER}/${folder || 'composition'}.yaml`
  files.set(original, converted.named ? plainYaml(converted.named) : copyOf(composition))
  add(`${stemOf(kind)}.test.mjs`, testFile(paths, original, converted.kept))
  const lacksXrd = definition
    ? []
    : [`found no XRD of ${kind}, so the script has no types and allows for any field being missing. Give it with --xrd`]
  return {
    name: textAt(composition.value, 'metadata.name') ?? '',
    source: composition.file,
    files: paths,
    original,
    hasExample: example !== undefined,
    isRenamed: converted.named !== undefined,
    kept: converted.kept,
    addedFunctions: converted.addedFunctions,
    notes: [...lacksXrd, ...notes, ...converted.notes],
  }
}

/** As it was written, with its comments, if it has a file to itself. */
function copyOf({ value, text }: Manifest): string {
  const applicable = withoutServerFields(value)
  return text !== undefined && isDeepStrictEqual(applicable, value) ? text : plainYaml(applicable)
}

/** `xnetworks.aws.example.org` says little more than `xnetworks-aws`. */
function folderFor({ value }: Manifest): string {
  const parts = (textAt(value, 'metadata.name') ?? '').split('.')
  return (parts.length > 2 ? parts.slice(0, -2) : parts).join('-')
}

function scriptsOf(only: Conversion | undefined): NewProject['scripts'] {
  const { types, simulate, ...common } = SCRIPTS
  if (!only)
    return {
      ...common,
      types: 'crossweave types .',
      check: 'crossweave check .',
      bundle: 'crossweave bundle . --out dist/apis.yaml',
    }
  const flags = `${only.files.xrd ? ' --xrd xrd.yaml' : ''}${only.files.required ? ' -e required.yaml' : ''}`
  return {
    ...common,
    ...(only.files.xrd && { types }),
    simulate: `crossweave simulate xr.yaml composition.yaml${flags}`,
  }
}
