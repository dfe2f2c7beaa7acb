import type { JsonValue } from '@crossweave/proto'
import { Document, isMap, visit } from 'yaml'
import { resolvePlain } from './scalar.ts'

// YAML 1.1 breaks lines at these, or forbids them, and the writer leaves them as they are.
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g

interface YamlOptions {
  sortKeys?: boolean
  /** Whether the map under a key is written in braces. */
  isFlow?(key: string): boolean
}

/** One YAML document in the layout of Kubernetes tools, quoted so that YAML 1.1 and 1.2 readers agree on it. */
export function toYaml(value: JsonValue, { sortKeys = true, isFlow }: YamlOptions = {}): string {
  const document = new Document(value, { aliasDuplicateObjects: false, sortMapEntries: sortKeys, compat: 'yaml-1.1' })
  visit(document, {
    Pair(_, { key, value }) {
      if (isMap(value) && isFlow?.(String(key))) value.flow = true
    },
    Scalar(_, node) {
      const text = node.value
      if (typeof text !== 'string') return
      const misread = resolvePlain(text) !== text || text === '<<' || text === '='
      if (misread || text.search(UNPRINTABLE) >= 0 || /^\s/.test(text)) node.type = 'QUOTE_DOUBLE'
    },
  })
  return document
    .toString({
      indentSeq: false,
      lineWidth: 0,
      flowCollectionPadding: false,
      blockQuote: 'literal',
      singleQuote: true,
      doubleQuotedMinMultiLineLength: Infinity,
    })
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}
