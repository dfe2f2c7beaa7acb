import { existsSync, lstatSync, readlinkSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { InputError, type Manifest, parseManifests, readText } from '@crossweave/pipeline/files'
import { listAt, textAt } from '@crossweave/resource'
import { pipelinePath } from '../steps.ts'
import { isPackaged, PACKAGED_KINDS, titleOf } from './kinds.ts'
import { filesBelow } from './walk.ts'

/** The first line of what `bundle` writes, by which it is told from its sources in any folder. */
export const BUNDLE_HEADER = '# Written by crossweave bundle. Change its sources, and not this file.'

/** Where `convert` keeps the old Compositions, which have the names of the new ones. */
export const ROLLBACK_FOLDER = 'rollback'

/** Generated schemas name an XRD's kind, but are no manifests. */
const MANIFEST_FILE = /(\.ya?ml|(?<!\.schema)\.json)$/i

const CROSSPLANE_GROUP = /\b(apiextensions|ops|pkg|dev)\.crossplane\.io\\?\/v/
const KIND = /\bkind["']?\s*:\s*["']?([A-Za-z][\w-]*)/g

export interface RepositoryOptions {
  /** Files and folders to stay out of. */
  ignore?: readonly string[]
  /** A file that is about to be replaced. If it is a bundle, it is not read. */
  out?: string
  /** Whether to read what is in folders of examples and tests, too. */
  withExamples?: boolean
  /** Is told of a file that may hold a Composition, but cannot be read. By default the error is thrown. */
  onError?(error: InputError): void
}

/** What a folder of XRDs, Compositions and much else holds. */
export interface Repository {
  /** The objects of the files that concern Crossplane, in order. */
  manifests: Manifest[]
  /** Each file that people wrote, examples included. */
  files: SourceFile[]
  /** Which XRDs, Compositions and Operations were left out, and why. */
  warnings: string[]
}

export interface SourceFile {
  path: string
  /** Every kind that its text mentions, at any depth. */
  mentions: ReadonlySet<string>
  /** The kinds of the objects in it. */
  kinds: readonly string[]
}

interface Found extends SourceFile {
  /** Kept only if the file concerns Crossplane, as parsing is slow and a provider's CRDs are large. */
  text: string | undefined
  role: Role
}

type Role = 'source' | 'dist' | 'bundle' | 'example' | 'template' | 'patch' | 'rollback'

const REASONS: Record<Exclude<Role, 'source'>, string> = {
  dist: 'it is in a dist folder',
  bundle: 'it is an earlier bundle',
  example: 'it is in a folder of examples or tests',
  template: 'it is a Helm template',
  patch: 'it is a Kustomize patch',
  rollback: 'it is in the rollback folder',
}

/** Reads a folder at any depth. */
export function readRepository(folder: string, options: RepositoryOptions = {}): Repository {
  const { ignore = [], out, withExamples = false, onError = rethrow } = options
  const attempt = <T>(read: () => T[], onFailure = onError): T[] => {
    try {
      return read()
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      onFailure(error)
      return []
    }
  }
  // Going on would ship what the user meant to leave out.
  const mistyped = ignore.find((path) => !lstatSync(path, { throwIfNoEntry: false }))
  if (mistyped !== undefined)
    throw new Error(`--ignore ${mistyped} names no file or folder: there is no ${resolve(mistyped)}`)
  const ignored = new Set(ignore.map((path) => resolve(path)))
  const paths = filesBelow(
    folder,
    MANIFEST_FILE,
    (path) => ignored.has(resolve(path)),
    (link) => onError(lostFolderError(link)),
  )
  const kustomizations = paths.filter((path) => /^kustomization\.ya?ml$/.test(basename(path)))
  const patches = new Set(kustomizations.flatMap((path) => attempt(() => patchesOf(path), passOver)))
  const scanned = paths.flatMap((path) => {
    const role = patches.has(resolve(path)) ? 'patch' : roleByPlace(relative(folder, path), withExamples)
    return attempt(() => [scan(path, role)], role === 'source' ? onError : passOver)
  })
  const found = scanned.filter((file) => !(out && isOutput(file) && resolve(file.path) === resolve(out)))

  const objectsOf = (file: Found, onFailure = onError) => attempt(() => parse(file), onFailure)
  const packagedIn = (file: Found) => objectsOf(file, passOver).filter(isPackaged)
  const manifests = found.filter(({ role }) => role === 'source').flatMap((file) => objectsOf(file))

  // A bundle gives way to its sources, and `dist` to any. Without them, what was built is what was meant.
  const written = new Set(manifests.filter((each) => isPackaged(each) && pipelinePath(each.value)).map(titleOf))
  for (const file of found) {
    const isOnlyCopy = file.role === 'bundle' && !packagedIn(file).some((each) => written.has(titleOf(each)))
    if (!isOnlyCopy && !(file.role === 'dist' && written.size === 0)) continue
    file.role = 'source'
    manifests.push(...objectsOf(file))
  }

  const taken = new Set(manifests.map(titleOf))
  const warnings = found.flatMap((file) => {
    if (file.role === 'source') return []
    const objects = file.role === 'template' ? [] : packagedIn(file)
    const titles = objects.length > 0 ? objects.map(titleOf) : file.kinds.filter((kind) => PACKAGED_KINDS.has(kind))
    const missed = isOutput(file) ? titles.filter((title) => !taken.has(title)) : titles
    return missed.length > 0 ? [`left out ${file.path} (${missed.join(', ')}), as ${REASONS[file.role]}`] : []
  })
  return { manifests, files: found.filter((file) => !isOutput(file)), warnings }
}

function lostFolderError(link: string): InputError {
  const reason = `this link to ${readlinkSync(link)} leads nowhere, and may stand for a folder`
  return new InputError(`${reason}: mend it, or leave it out with --ignore`, { file: link })
}

function parse({ text, path }: Found): Manifest[] {
  return text === undefined ? [] : parseManifests(text, path)
}

function isOutput({ role }: Found): boolean {
  return role === 'dist' || role === 'bundle' || role === 'rollback'
}

function roleByPlace(path: string, withExamples: boolean): Role {
  const folders = path.split(sep).slice(0, -1)
  if (folders.includes('dist')) return 'dist'
  if (folders[0] === ROLLBACK_FOLDER) return 'rollback'
  const isExample = folders.includes('examples') || /^tests?$/.test(folders[0] ?? '')
  return isExample && !withExamples ? 'example' : 'source'
}

function scan(path: string, placed: Role): Found {
  const text = readText(path)
  const mentions = new Set(Array.from(text.matchAll(KIND), ([, kind = '']) => kind))
  const kinds = Array.from(text.matchAll(/^kind:[ \t]*["']?([A-Za-z][\w-]*)/gm), ([, kind = '']) => kind)
  const concernsUs = CROSSPLANE_GROUP.test(text) || [...PACKAGED_KINDS.keys()].some((kind) => mentions.has(kind))
  const isBundle = text.startsWith(BUNDLE_HEADER) || text.includes('//# sourceMappingURL=data:')
  const role = isHelmTemplate(path, text) ? 'template' : isBundle && placed === 'source' ? 'bundle' : placed
  return { path, mentions, kinds, role, text: concernsUs ? text : undefined }
}

function isHelmTemplate(path: string, text: string): boolean {
  const parts = resolve(path).split(sep)
  const isChart = (index: number) => existsSync([...parts.slice(0, index), 'Chart.yaml'].join(sep))
  return text.includes('{{') && parts.some((part, index) => part === 'templates' && isChart(index))
}

/** A patch has the kind and name of the object that it changes, but only some of its fields. */
function patchesOf(kustomization: string): string[] {
  return parseManifests(readText(kustomization), kustomization)
    .flatMap(({ value }) => ['patches', 'patchesStrategicMerge'].flatMap((field) => listAt(value, [field])))
    .flatMap((patch) => textAt(patch, []) ?? textAt(patch, ['path']) ?? [])
    .map((path) => resolve(join(dirname(kustomization), path)))
}

function rethrow(error: InputError): void {
  throw error
}

function passOver(): void {}
