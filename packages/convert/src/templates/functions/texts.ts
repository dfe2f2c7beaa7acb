import { call, helper, literal, method, path, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { BOOLEAN, listType, STRING } from '../../code/types.ts'
import { indented, type Piece, textPiece, trimmed } from '../pieces.ts'
import { refuse } from '../refusal.ts'
import { required } from '../values/read.ts'
import { argumentsOf, numberOf, sprig, textOf } from '../values/shapes.ts'
import { joinText, printed } from '../values/text.ts'
import { orElse } from '../values/truth.ts'
import { isScalar, kindOf, mayBeNil, YAML_TEXT } from '../values/types.ts'
import { codeOf, type Value, view } from '../values/value.ts'
import { type Call, fromArguments, pairOf, type Translation, type Translations } from './call.ts'

const NIL_TEXT = '<nil>'
const VERB = /(%%|%[^a-zA-Z%]*[a-zA-Z%]?)/

export const TEXTS: Translations = {
  print: fromArguments(print),
  toString: ({ args: [value] }: Call) => (value?.kind === 'view' && value.text) || print(codeOf(value as Value)),
  toYaml: ({ args: [value] }) =>
    value?.kind === 'view' && value.yaml ? sprig('toYaml', [value.yaml], YAML_TEXT) : undefined,
  printf: fromArguments(printf),
  cat: fromArguments((...values) =>
    values.some(mayBeNil) ? undefined : joinText(...values.flatMap((each, at) => [at > 0 ? ' ' : '', printed(each)])),
  ),
  upper: onText('Go', 'upper'),
  lower: onText('Go', 'lower'),
  sha1sum: onText('Hash', 'sha1'),
  sha256sum: onText('Hash', 'sha256'),
  sha512sum: onText('Hash', 'sha512'),
  b64enc: onText('Base64', 'encode'),
  b64dec: fromArguments((text) => argumentsOf(text, 'Base64.encode')?.[0]),
  trimPrefix: fromArguments((prefix, text) =>
    call(helper('Go', 'trimPrefix'), [required(text), required(prefix)], STRING),
  ),
  trimSuffix: fromArguments((suffix, text) =>
    call(helper('Go', 'trimSuffix'), [required(text), required(suffix)], STRING),
  ),
  contains: searching('includes'),
  hasPrefix: searching('startsWith'),
  hasSuffix: searching('endsWith'),
  replace: fromArguments((old, replacement, text) => {
    // JavaScript reads a `$` in the replacement as a pattern.
    const isPlain = textOf(old) && textOf(replacement)?.includes('$') === false
    return isPlain ? textMethod(text, 'replaceAll', [old, replacement], STRING) : undefined
  }),
  splitList: fromArguments((separator, text) => {
    const parts = { schema: { ...listType(STRING).schema, minItems: 1 }, optional: false }
    return textOf(separator) ? textMethod(text, 'split', [separator], parts) : undefined
  }),
  join: fromArguments((separator, list) => {
    const { items } = typeOf(list).schema
    if (kindOf(list) !== 'array' || items?.nullable || !['string', 'integer'].includes(items?.type ?? ''))
      return undefined
    return orElse(method(list, 'join', [required(separator)], STRING), literal(''))
  }),
  indent: indenting(''),
  nindent: indenting('\n'),
  trim({ args: [text] }) {
    if (text?.kind !== 'view' || !text.pieces) return undefined
    const { pieces } = text
    const code = () => sprig('trim', [text.code()], STRING)
    return view({ code, pieces: () => trimmed(pieces()) ?? [{ kind: 'output', value: code(), indent: 0, line: 0 }] })
  },
  hello: () => literal('Hello!'),
}

/** A space goes between two values of which neither is text. */
function print(...values: Expression[]): Expression | undefined {
  const isText = (value: Expression | undefined) => !value || (kindOf(value) === 'string' && !mayBeNil(value))
  const isPlain = values.every((value, at) => isText(value) || isText(values[at - 1]))
  return isPlain ? joinText(...values.map((value) => printed(value, NIL_TEXT))) : undefined
}

function printf(format: Expression, ...values: Expression[]): Expression | undefined {
  const remaining = [...values]
  const parts = textOf(format)
    ?.split(VERB)
    .map((part, at) => (at % 2 === 0 ? part : part === '%%' ? '%' : formatted(part, remaining.shift())))
  if (parts?.every((part) => part !== undefined) && remaining.length === 0) return joinText(...parts)
  // A script has one type of number, so a float that happens to be whole would be taken for an integer.
  const floats = values.filter((value) => typeOf(value).schema.format === 'float64' && kindOf(value) === 'number')
  if (floats.length === 0) return undefined
  if (values.some((value) => !floats.includes(value) && kindOf(value) !== 'string')) {
    refuse('printf cannot be converted where it is given both a float and what may be a whole number')
  }
  return call(helper('Go', 'formatFloats'), [format, ...values], STRING)
}

function formatted(verb: string, value: Expression | undefined): Expression | undefined {
  if (!value) return undefined
  if (verb === '%v') return printed(value, NIL_TEXT)
  const wanted = { '%s': 'string', '%d': 'integer', '%t': 'boolean' }[verb]
  if (wanted && kindOf(value) === wanted) return printed(value, `%!${verb.slice(1)}(${NIL_TEXT})`)
  const isFloat = typeOf(value).schema.format === 'float64' && kindOf(value) === 'number'
  if (isFloat && /^%[^*[]*[a-zA-Z]$/.test(verb))
    return call(helper('Go', 'formatFloats'), [literal(verb), value], STRING)
  return undefined
}

function onText(exported: string, member: string): Translation {
  return fromArguments((text) => call(helper(exported, member), [required(text)], STRING))
}

function searching(member: string): Translation {
  return fromArguments((part, text) => textMethod(text, member, [required(part)], BOOLEAN))
}

function textMethod(text: Expression, member: string, args: Expression[], type: Expression['type']): Expression {
  if (isScalar(typeOf(text)) && !['string', 'int-or-string'].includes(kindOf(text) ?? '')) {
    refuse(`this function takes text, and is given a value of the type ${kindOf(text)}`)
  }
  const receiver = kindOf(text) === 'int-or-string' ? joinText(required(text)) : required(text)
  return call(path(receiver, member), args, type)
}

function indenting(start: string): Translation {
  return ({ args, scope }) => {
    const [count, text] = pairOf(args)
    const indent = () => joinText(start, sprig('indent', [codeOf(count), codeOf(text)], STRING))
    const width = count.kind === 'view' ? undefined : numberOf(count)
    if (text.kind !== 'view' || !text.pieces || width === undefined || width < 0) return indent()
    const { pieces } = text
    const margin: Piece = textPiece(start + ' '.repeat(width), scope.line)
    return view({ code: indent, pieces: () => [margin, ...indented(pieces(), width)] })
  }
}
