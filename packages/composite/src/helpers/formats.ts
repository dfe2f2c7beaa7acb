import { sortingKeys } from '@crossweave/resource'
import { callNative, labelOf, marked, models, raw } from '@crossweave/tracking'
import type { JsonHelpers, YamlHelpers } from '../api/index.ts'
import yaml from './load-yaml.cts'

// Laid out as kubectl does it. Written text must mean the same to tools that read YAML 1.1, as Kubernetes does, and to those that read 1.2.
const WRITING = {
  compat: 'yaml-1.1',
  aliasDuplicateObjects: false,
  lineWidth: 0,
  indentSeq: false,
  sortMapEntries: true,
} as const
const READING = { merge: true } as const

export const Yaml: YamlHelpers = callable({
  parse: parser((text) => yaml().parse(text, READING)),
  parseAll: parser((text) =>
    yaml()
      .parseAllDocuments(text, READING)
      .flatMap((document) => {
        if (document.errors[0]) throw document.errors[0]
        const value: unknown = document.toJS()
        return value === null ? [] : [value]
      }),
  ),
  stringify: (value) => yaml().stringify(JSON.parse(JSON.stringify(value) ?? 'null'), WRITING),
  stringifyAll: (values) => values.map(Yaml.stringify).join('---\n'),
} satisfies Members<YamlHelpers>)

export const YamlAll = Yaml.parseAll

export const Json: JsonHelpers = callable({
  parse: parser(JSON.parse),
  stringify: (value, indent) => JSON.stringify(value, sortingKeys, indent),
} satisfies Members<JsonHelpers>)

type Members<Helpers> = Pick<Helpers, keyof Helpers>

/** Calling the helper itself parses, as in function-pythonic. */
function callable<T extends { parse: (text: string) => unknown }>(members: T): T & T['parse'] {
  return Object.freeze(Object.assign(members.parse, members))
}

/** In a script, the result is made of the script's own Object and Array. */
function parser<T>(read: (text: string) => T): (text: string) => T {
  const parseText = (text: string) => {
    if (typeof text !== 'string')
      throw new TypeError(`Expected text to parse, and got ${text === null ? 'null' : typeof text}`)
    return read(text)
  }
  models.set(parseText, (t, _self, args) => {
    t.hint(args[0], 'json')
    const result = callNative(t, parseText, undefined, args)
    return labelOf(result).waiting ? result : marked(t.realm.import(raw(result)), labelOf(result))
  })
  return parseText
}
