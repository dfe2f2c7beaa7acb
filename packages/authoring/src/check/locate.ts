// Rendered output does not record which line wrote it, so these look for the key and the field in the scripts' text.
import type { Place } from '@crossweave/pipeline/files'
import type { FieldPath } from '@crossweave/resource'
import { scriptStepsOf } from '../steps.ts'
import type { Write } from './flow/effects.ts'
import { overlaps } from './flow/values.ts'
import { placeInInputs } from './locate-in-input.ts'
import { placeOfOffset, type Source } from './sources.ts'
import type { Subject } from './subject.ts'

/** Where a script names a resource. */
export interface KeyMention {
  source: Source
  offset: number
  /** The key or, if it is computed, its fixed beginning. */
  text: string
  isComputed: boolean
}

const KEY = /\bresources\.([\w$]+)(?=\s*[(.=])|\b(?:resources\[|resource\()\s*(?:(['"`])([^'"`$]*)(\2\s*[\],])?)?/dg

export function keyMentions(sources: readonly Source[]): KeyMention[] {
  return sources.flatMap((source) =>
    [...source.text.matchAll(KEY)].map(({ 1: name, 3: quoted, 4: end, index, indices }) => ({
      source,
      offset: (indices?.[1] ?? indices?.[3])?.[0] ?? index,
      text: name ?? quoted ?? '',
      isComputed: name === undefined && end === undefined,
    })),
  )
}

/** The likeliest place where a field of a resource is written, or of the XR when there is no key. */
export function placeOfField({ sources, manifest }: Subject, key: string | undefined, path: FieldPath): Place {
  const fits = ({ text, isComputed }: KeyMention) => (isComputed ? key?.startsWith(text) : key === text)
  const [mention] = [...keyMentions(sources), ...literals(sources)]
    .filter(fits)
    .sort((a, b) => +a.isComputed - +b.isComputed || b.text.length - a.text.length)
  const field = path.findLast((segment) => typeof segment === 'string')
  const elsewhere = mention ? undefined : placeInInputs(manifest, key, path)
  if (elsewhere) return elsewhere
  if (field) {
    const name = field.replace(/[^\w]/g, '\\$&')
    const written = new RegExp(
      `(?<![\\w$-])${name}(?=['"\\]]*\\s*(:|=[^=>]|\\.push))|(?<=(?<!\\$)[{,]\\s*)${name}(?=\\s*[,}])`,
      'g',
    )
    // After the resource is named if possible; else in a helper or a shared object, wherever that is.
    for (const { source, offset } of [
      ...(mention ? [mention] : []),
      ...sources.map((source) => ({ source, offset: 0 })),
    ]) {
      written.lastIndex = offset
      const found = written.exec(source.text)
      if (found) return placeOfOffset(source, found.index)
    }
  }
  if (mention) return placeOfOffset(mention.source, mention.offset)
  return manifest.placeOf(scriptStepsOf(manifest.value)[0]?.compositePath)
}

/** Where the scripts write a field of the response. If several lines may, the last one that `prefer` picks. */
export function placeOfWrite(subject: Subject, member: FieldPath, prefer: (write: Write) => boolean): Place {
  const writes = [...subject.traces.values()].flatMap(({ effects, program }) =>
    effects.flatMap((write) => (write.type === 'write' && overlaps(write.member, member) ? { write, program } : [])),
  )
  const depth = ({ member: { length } }: Write) => Math.min(length, member.length)
  const best = writes.sort((a, b) => +prefer(a.write) - +prefer(b.write) || depth(a.write) - depth(b.write)).at(-1)
  const [root, key, ...rest] = member
  return (
    best?.program.placeOf(best.write.node) ??
    (root === 'resources' ? placeOfField(subject, String(key), rest) : placeOfField(subject, undefined, member))
  )
}

/** Strings that a helper may be given as a key. */
function literals(sources: readonly Source[]): KeyMention[] {
  return sources.flatMap((source) =>
    [...source.text.matchAll(/['"`]([\w./-]+)(\$\{|['"`])/g)].map(({ 1: text = '', 2: end, index }) => {
      return { source, offset: index, text, isComputed: end === '${' }
    }),
  )
}
