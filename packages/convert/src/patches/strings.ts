import { InputError } from '@crossweave/pipeline/files'
import type { Transform } from '@crossweave/stand-ins/patches'
import {
  arrow,
  binary,
  call,
  conditional,
  helper,
  literal,
  name,
  path,
  template,
  typed,
  typeOf,
} from '../code/build.ts'
import type { Expression } from '../code/syntax.ts'
import { itemType, STRING } from '../code/types.ts'
import { formatted, textOf, typeNameOf } from './formats.ts'
import type { Result, Site } from './transforms.ts'
import { go, type Value } from './value.ts'

const HASHES: Record<string, string> = { ToSha1: 'sha1', ToSha256: 'sha256', ToSha512: 'sha512' }

export function transformString(settings: NonNullable<Transform['string']>, value: Value, site: Site): Result {
  const { type, fmt, convert, trim, regexp, join, replace } = settings
  const text = () => textOf(value, site.at, site.context)
  switch (type) {
    case 'Format':
      return { expression: formatted(fmt ?? '', [value], site.at, site.context) }
    case 'Convert':
      return convertText(convert ?? '', value, site)
    case 'Join':
      return { expression: joined(value, join?.separator ?? '', site) }
    case 'Regexp': {
      const group = regexp?.group ? [literal(regexp.group)] : []
      return site.orFail(go('find', [text(), literal(regexp?.match), ...group]), STRING, 'to match')
    }
    case 'Replace':
      return {
        expression: textMethod(
          text(),
          'replaceAll',
          replace?.search ?? '',
          (replace?.replace ?? '').replaceAll('$', '$$$$'),
        ),
      }
    default:
      return { expression: go(type === 'TrimPrefix' ? 'trimPrefix' : 'trimSuffix', [text(), literal(trim)], STRING) }
  }
}

function convertText(conversion: string, value: Value, site: Site): Result {
  const text = () => textOf(value, site.at, site.context)
  const bytes = typeNameOf(value) === 'string' ? value.expression : go('textOrJson', [value.expression])
  const hash = Object.hasOwn(HASHES, conversion) && HASHES[conversion]
  if (hash) return { expression: call(helper('Hash', hash), [bytes], STRING) }
  switch (conversion) {
    case 'ToUpper':
    case 'ToLower': {
      // The two languages differ on letters such as ß.
      const isAscii = typeOf(value.expression).schema.enum?.every((each) => /^[ -~]*$/.test(String(each)))
      const which = conversion.slice('To'.length)
      return { expression: isAscii ? textMethod(text(), `to${which}Case`) : go(which.toLowerCase(), [text()], STRING) }
    }
    case 'ToJson':
      return { expression: go('json', [value.expression], STRING) }
    case 'ToBase64':
      return { expression: call(helper('Base64', 'encode'), [text()], STRING) }
    case 'FromBase64':
      return site.orFail(go('fromBase64', [text()]), STRING, 'to be base64')
    case 'ToAdler32':
      return { expression: go('adler32', [bytes], STRING) }
    default:
      throw new InputError(
        `there is no string conversion ${JSON.stringify(conversion)}`,
        site.context.step.source.placeOf(site.at),
      )
  }
}

function joined(value: Value, separator: string, site: Site): Expression {
  const { at, context } = site
  const list = site.expect(value, 'array')
  const item = name('item', itemType(typeOf(list)))
  const printed = textOf({ ...value, expression: item }, at, context)
  const texts =
    printed.kind === 'name'
      ? list
      : call(path(list, 'map'), [arrow([{ pattern: 'item', annotation: 'unknown' }], printed)])
  const text = textMethod(texts, 'join', separator)
  if (context.dialect === 'v1' || Buffer.byteLength(separator) < 2) return text
  // The function ends every item with the separator, and then takes off one byte only.
  if (Buffer.byteLength(separator.slice(-1)) > 1) {
    throw new InputError(
      'the function cuts the last character of this separator in two',
      context.step.source.placeOf(at),
    )
  }
  const ending = separator.slice(0, -1)
  context.step.note(
    `the function ends the joined text with ${JSON.stringify(ending)}. The script does the same`,
    context.step.source.placeOf(at),
  )
  return typed(conditional(binary(path(list, 'length'), '>', literal(0)), template(text, ending), literal('')), STRING)
}

function textMethod(receiver: Expression, member: string, ...args: string[]): Expression {
  return call(path(receiver, member), args.map(literal), STRING)
}
