// Finds the Compositions to convert, and what goes with each.
import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { isFolder, readRepository } from '@crossweave/authoring/new-project'
import {
  InputError,
  type Manifest,
  manifestFiles,
  onlyManifest,
  parseManifests,
  readManifests,
  readText,
} from '@crossweave/pipeline/files'
import { type Definition, definitionsOf, kindsIn, unservedBy } from '@crossweave/pipeline/schemas'
import { apiGroup, textAt } from '@crossweave/resource'
import { checkObject, XRD } from '@crossweave/schemas'

export interface Given {
  /** A file or a folder. */
  path: string
  out: string
  ignore?: readonly string[] | undefined
  xrd?: readonly string[] | undefined
  xr?: readonly string[] | undefined
  required?: readonly string[] | undefined
}

export interface Subject {
  composition: Manifest
  definition: Definition | undefined
  /** An example XR or claim. */
  example: Manifest | undefined
  required: Manifest[]
  notes: string[]
}

export interface Inputs {
  compositions: Manifest[]
  /** Throws if what was named for it does not fit. */
  subjectOf(composition: Manifest): Subject
  /** Files of a folder that may hold a Composition, and cannot be read. */
  errors: InputError[]
  warnings: string[]
}

export function readInputs(given: Given): Inputs {
  const errors: InputError[] = []
  const isInside = !relative(given.path, given.out).startsWith('..') && resolve(given.path) !== resolve(given.out)
  const ignore = [...(given.ignore ?? []), ...(isInside && existsSync(given.out) ? [given.out] : [])]
  const repository = isFolder(given.path)
    ? readRepository(given.path, { withExamples: true, ignore, onError: (error) => errors.push(error) })
    : undefined
  const manifests = repository?.manifests ?? readManifests(given.path)
  const compositions = manifests.filter(
    ({ value }) =>
      value.kind === 'Composition' && /^(apiextensions\.crossplane\.io\/|$)/.test(textAt(value, 'apiVersion') ?? ''),
  )
  // This says what the file has instead.
  if (!repository && compositions.length === 0) onlyManifest(manifests, () => false, 'Composition', given.path)
  const [xrds = [], xrs = [], required = []] = [given.xrd, given.xr, given.required].map((paths) =>
    paths?.flatMap((path) => readManifests(path)),
  )
  const parsed = new Map([[given.path, manifests]])

  /** The objects of some kinds, nearest first. Nobody named these files, so one that cannot be read is passed over. */
  function* near({ file }: Manifest, kinds: string[]): Iterable<Manifest> {
    const beside =
      file === 'stdin'
        ? []
        : [dirname(file), join(dirname(file), 'examples')].flatMap((folder) => attempt(() => manifestFiles(folder)))
    const elsewhere =
      repository?.files.filter(({ mentions }) => kinds.some((kind) => mentions.has(kind))).map(({ path }) => path) ?? []
    const distance = (path: string) => relative(dirname(file), path).split('..').length
    for (const path of new Set([
      repository ? file : given.path,
      ...beside,
      ...elsewhere.sort((a, b) => distance(a) - distance(b)),
    ])) {
      if (!parsed.has(path)) {
        const [text] = attempt(() => [readText(path)])
        if (!text || !kinds.some((kind) => text.includes(kind))) continue
        parsed.set(
          path,
          attempt(() => parseManifests(text, path)),
        )
      }
      yield* parsed.get(path)?.filter(({ value }) => kinds.includes(String(value.kind))) ?? []
    }
  }

  function subjectOf(composition: Manifest): Subject {
    const [apiVersion, kind] = ['apiVersion', 'kind'].map((key) =>
      textAt(composition.value, ['spec', 'compositeTypeRef', key]),
    )
    if (!apiVersion || !kind)
      throw new InputError(
        'compositeTypeRef needs an apiVersion and a kind',
        composition.placeOf(['spec', 'compositeTypeRef']),
      )
    const isOwnXrd = ({ value }: Manifest) =>
      value.kind === XRD &&
      textAt(value, 'spec.names.kind') === kind &&
      textAt(value, 'spec.group') === apiGroup(apiVersion)
    const named = xrds.find(isOwnXrd)
    const unserved = unservedBy(named, { apiVersion, kind })
    const isAlone = compositions.length === 1
    if (unserved) throw new InputError(unserved, composition.placeOf(['spec', 'compositeTypeRef', 'apiVersion']))
    if (!named && xrds[0] && isAlone)
      throw new InputError(`found no XRD of ${kind} in ${apiGroup(apiVersion)}`, xrds[0].placeOf(['kind']))
    const xrd =
      named ?? first(near(composition, [XRD]), (each) => isOwnXrd(each) && !unservedBy(each, { apiVersion, kind }))
    const definition = xrd && definitionsOf(xrd).find((each) => each.apiVersion === apiVersion)

    const kinds = [kind, textAt(xrd?.value, 'spec.claimNames.kind') ?? kind]
    const isOwnXr = ({ value }: Manifest) => value.apiVersion === apiVersion && kinds.includes(String(value.kind))
    if (xrs[0] && isAlone && !xrs.some(isOwnXr))
      throw new InputError(`found no ${kind} in ${apiVersion}`, xrs[0].placeOf(['kind']))
    const [ownXr, notes] = [xrs.find(isOwnXr), [] as string[]]
    const mistake = ownXr && mistakeIn(ownXr, xrd)
    if (mistake) throw mistake
    const isUsable = (xr: Manifest) => {
      const error = mistakeIn(xr, xrd)
      if (error) notes.push(`${error.message}, so this example is not used`)
      return !error
    }
    const example = ownXr ?? first(near(composition, kinds), (each) => isOwnXr(each) && isUsable(each))
    const requiredFile = join(dirname(composition.file), 'required.yaml')
    return {
      composition,
      definition,
      example,
      notes,
      required: (required.length === 0 && existsSync(requiredFile) ? readManifests(requiredFile) : required).filter(
        isPublic,
      ),
    }
  }
  return { compositions, subjectOf, errors, warnings: repository?.warnings ?? [] }
}

/** A project is for committing. */
function isPublic({ value }: Manifest): boolean {
  return value.kind !== 'Secret'
}

/** Why a cluster would refuse an example. */
function mistakeIn(xr: Manifest, xrd: Manifest | undefined): InputError | undefined {
  const kind =
    xrd && kindsIn(xrd).find((each) => each.apiVersion === xr.value.apiVersion && each.kind === xr.value.kind)
  const [violation] = checkObject(xr.value, kind).violations
  return violation && new InputError(violation.message, xr.placeOf(violation.path))
}

function first<T>(items: Iterable<T>, test: (item: T) => boolean): T | undefined {
  for (const item of items) if (test(item)) return item
  return undefined
}

function attempt<T>(read: () => T[]): T[] {
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}
