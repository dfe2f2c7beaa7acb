// Only a script says what it waits for. What another function reads has to be found in the text that it is given.
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, type KubeObject } from '@crossweave/resource'
import { connectionSecretKey } from '../host/connection.ts'
import type { Step } from '../host/steps.ts'
import { textAt } from '../json.ts'
import { isManaged } from './ready-status.ts'
import type { Segment, TemplateRead } from './template-reads.ts'

/** A field of a resource's status, or `connection` and a key, that a step seems to read. */
interface SourceRead {
  /** The resource's key. One that is computed is a pattern. */
  of: string | RegExp
  path: FieldPath
  compared?: string
}

const KEY = /\b(?:ocds|resources)\??(?:\.([\w$]+)|\[["']([^"']+)["']\])/g
const MEMBER = /\??\.([A-Za-z_]\w*)\b(?!\s*\()|\??\[(?:["']([^"']+)["']|(\d+))\]|\.get\(["']([^"']+)["'][^)]*\)/g
const READ = new RegExp(
  `\\b(atProvider|[cC]onnectionDetails|(?<=[rR]esource\\??\\.)status)\\b(?:["']\\])?((?:${MEMBER.source})+)`,
  'g',
)

const known = new WeakMap<Step, Promise<SourceRead[]>>()

/** The fields and connection details of these resources that the steps' templates and source text read. */
export async function fieldsReadBy(steps: readonly Step[], composed: ReadonlyMap<string, KubeObject>) {
  for (const step of steps) if (!known.has(step)) known.set(step, readsOf(step))
  const reads = (await Promise.all(steps.map((step) => known.get(step) ?? []))).flat()
  return reads.flatMap(({ of, path, compared }) => {
    const isDetail = path[0] === 'connection'
    // Where a key is computed, any resource that could have the field may be meant.
    const couldHave = (object: KubeObject) =>
      isDetail ? connectionSecretKey(object) : path[1] !== 'atProvider' || isManaged(object)
    const keys =
      typeof of === 'string'
        ? [of]
        : [...composed].flatMap(([key, object]) => (of.test(key) && couldHave(object) ? key : []))
    return keys.map((key) => ({ key, field: isDetail ? path.join('.') : formatFieldPath(path), compared }))
  })
}

async function readsOf({ input }: Step): Promise<SourceRead[]> {
  // Patches are read exactly, in simulate/patch-reads.ts.
  if (!input || input.kind === 'Resources' || textAt(input, 'apiVersion')?.startsWith('crossweave.')) return []
  if (input.kind !== 'GoTemplate') return textsIn(input).flatMap((text) => text.split('\n').flatMap(readsInLine))
  const { templateReads } = await import('./template-reads.ts')
  const delimiters = { left: textAt(input, 'delims.left'), right: textAt(input, 'delims.right') }
  const reads = templateReads(textsIn(input.inline).join('\n---\n'), delimiters).flatMap(ofResource)
  return [...new Map(reads.map((read) => [`${read.of} ${JSON.stringify([read.path, read.compared])}`, read])).values()]
}

function ofResource({ path: [root, all, of, part, ...rest], compared }: TemplateRead): SourceRead[] {
  if (root !== 'observed' || all !== 'resources' || of === undefined || typeof of === 'number') return []
  const path = upToComputed(rest)
  if (part === 'connectionDetails')
    return path.length > 0 || rest.length > 0 ? [{ of, path: ['connection', ...path.slice(0, 1)] }] : []
  return part === 'resource' && isInStatus(path)
    ? [{ of, path, compared: path.length === rest.length ? compared : undefined }]
    : []
}

function upToComputed(segments: Segment[]): FieldPath {
  const end = segments.findIndex((segment) => segment instanceof RegExp)
  return segments.slice(0, end < 0 ? undefined : end) as FieldPath
}

/** In KCL, CUE or Python: `ocds["db"]?.Resource?.status?.atProvider?.arn`. */
function readsInLine(line: string): SourceRead[] {
  return [...line.matchAll(READ)].flatMap(({ 1: anchor, 2: chain = '', index }) => {
    const members = [...chain.matchAll(MEMBER)].map(([, name, key, item, got]) => name ?? key ?? got ?? Number(item))
    const [, name, key] = [...line.slice(0, index).matchAll(KEY)].at(-1) ?? []
    const of = name ?? key ?? /(?:)/
    if (anchor !== 'atProvider' && anchor !== 'status') return { of, path: ['connection', ...members.slice(0, 1)] }
    const path = ['status', ...(anchor === 'status' ? [] : [anchor]), ...members]
    return isInStatus(path) && !/composite\.resource\.$/.test(line.slice(0, index)) ? { of, path } : []
  })
}

function isInStatus([root, field, inner]: FieldPath): boolean {
  return (
    root === 'status' &&
    field !== undefined &&
    field !== 'conditions' &&
    (field !== 'atProvider' || inner !== undefined)
  )
}

function textsIn(value: JsonValue | undefined): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}
