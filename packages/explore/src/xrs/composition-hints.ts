import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, isObject, listAt, parseFieldPath, textAt } from '@crossweave/resource'
import { type Hint, type Hints, hintName } from './hints.ts'
import { addSourceHints } from './source-hints.ts'
import { actionsOf } from './tokens.ts'

/** Text that a `convert` transform can take, by its format or else its type. */
const CONVERTIBLE: Record<string, string[]> = {
  quantity: ['1Gi', '500m'],
  json: ['{"key":"value"}'],
  int: ['2', '0'],
  int64: ['2', '0'],
  float64: ['1.5', '2'],
  bool: ['true', 'false'],
}

/** Finds what the steps of a Composition, or its resources in Resources mode, test the XR's fields for. */
export function addCompositionHints(composition: JsonObject, fields: ReadonlySet<string>, hints: Hints): void {
  function visit(value: JsonValue | undefined): void {
    if (typeof value === 'string') addSourceHints(value.includes('{{') ? withActions(value) : value, fields, hints)
    else if (Array.isArray(value)) value.forEach(visit)
    else if (!isObject(value)) return
    else if (value.kind === 'GoTemplate') {
      const [left, right] = ['left', 'right'].map((side) => textAt(value, ['delims', side]))
      const templates = [getField(value, 'inline.template'), ...listAt(value, 'inline.templates')]
      addSourceHints(actionsOf(templates.join('\n'), left, right), fields, hints)
    } else {
      addPatchHints(value, hints)
      for (const [key, inner] of Object.entries(value)) if (key !== 'base' && key !== 'toFieldPath') visit(inner)
    }
  }
  visit(composition.spec)
}

/** Braces may be a template's, or those of a script. */
function withActions(text: string): string {
  return `${text}\n${actionsOf(text)}`
}

function addPatchHints(patch: JsonObject, hints: Hints): void {
  const path = pathOf(textAt(patch, 'fromFieldPath') ?? textAt(patch, 'valueFromFieldPath'))
  if (path[0] !== 'spec' && path[0] !== 'metadata') return
  for (const [at, step] of path.entries()) {
    const owner = hintName(path.slice(0, at))
    hints.mentioned.add(hintName(path.slice(0, at + 1)))
    hints.add(owner, typeof step === 'number' ? { is: 'length', value: step + 1 } : { is: 'key', value: step })
  }
  // Only the first transform sees the field's own value, but one that changes its type or case keeps it recognizable.
  for (const transform of listAt(patch, 'transforms')) {
    for (const hint of hintsOfTransform(transform)) hints.add(hintName(path), hint)
    if (textAt(transform, 'type') !== 'convert' && textAt(transform, 'string.type') !== 'Convert') break
  }
}

function* hintsOfTransform(transform: JsonValue): Iterable<Hint> {
  const table = getField(transform, 'map')
  if (isObject(table)) for (const value of Object.keys(table)) yield { is: 'expected', value }
  for (const pattern of listAt(transform, 'match.patterns')) {
    const [literal, regexp] = [textAt(pattern, 'literal'), textAt(pattern, 'regexp')]
    if (literal !== undefined) yield { is: 'expected', value: literal }
    if (regexp !== undefined) yield { is: 'pattern', value: regexp }
  }
  for (const clamp of ['clampMin', 'clampMax']) {
    const value = getField(transform, ['math', clamp])
    if (typeof value === 'number') yield { is: 'bound', value }
  }
  const [type, trim] = ['type', 'trim'].map((field) => textAt(transform, ['string', field]))
  if (trim) yield { is: type === 'TrimPrefix' ? 'prefix' : 'suffix', value: trim }
  const search = textAt(transform, 'string.replace.search')
  if (search) yield { is: 'part', value: search }
  const match = textAt(transform, 'string.regexp.match')
  if (match) yield { is: 'pattern', value: match }
  const [format, toType] = ['format', 'toType'].map((field) => textAt(transform, ['convert', field]) ?? '')
  const [, texts = []] = Object.entries(CONVERTIBLE).find(([name]) => name === format || name === toType) ?? []
  for (const value of texts) yield { is: 'expected', value }
}

function pathOf(text: string | undefined): FieldPath {
  try {
    return text ? parseFieldPath(text) : []
  } catch {
    // The step itself reports a path that it cannot read.
    return []
  }
}
