// What has no structure until it is written is put together as text, and parsed.
import type { Expression } from '../../code/syntax.ts'
import type { Part } from '../parts.ts'
import type { Piece } from '../pieces.ts'
import type { Unstructured } from '../refusal.ts'
import { textOfPieces } from '../text.ts'
import { sprig } from '../values/shapes.ts'
import { staticValue } from './scalars.ts'
import { type Site, surroundingsOf } from './site.ts'

export function fragmentOf(pieces: Piece[], cause: Unstructured, site: Site, before: Part[]): Expression {
  const text = textOfPieces(pieces, { ...surroundingsOf(site), wish: 'yaml' }, before)
  const line = cause.line ?? site.document.line
  if (text.kind === 'literal') return staticValue(`${`value:\n${text.value}`.replaceAll('\n', '\n ')}\n`, line, 'value')
  site.conversion.note(`${cause.message}, so the script puts this part together as YAML text`, line)
  return sprig('parseYaml', [text])
}
