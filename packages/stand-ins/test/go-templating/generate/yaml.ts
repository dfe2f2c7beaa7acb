// YAML as templates write it: loosely indented, with values pasted in unquoted.
import type { Random } from '../../generate/random.ts'

const split = (text: string) => text.split(/¦|\n\s*/)

const RETYPED =
  split(`a¦some words¦yes¦No¦on¦OFF¦y¦n¦true¦True¦tRUE¦null¦~¦Null¦0¦-0¦-0.0¦007¦08¦0755¦0o17¦0x1F¦0b101¦1_000¦+1¦1.0¦1.10¦1e3¦1E+3¦.5¦5.¦1e400
  123456789012¦9223372036854775808¦18446744073709551616¦1:30¦2024-01-02¦2024-1-2T3:04:05Z¦2024-01-02 03:04:05¦1.2.3¦10.0.0.0/16¦<no value>¦map[a:1]¦[a b]¦é🚀¦a#b¦a:b¦http://x/y?z¦=¦-a¦<<`)
const AWKWARD =
  split(String.raw`"a"¦'it''s'¦"\u00e9\n\x41\/\ "¦"\q"¦""¦"yes"¦"a"#c¦a # c¦a: b¦a:¦- a¦-¦*¦*x¦&x v¦*x¦@a¦%a¦${'`'}a¦!a b¦!!str 1¦!!int "2"¦!!float 1¦!!bool x¦!!binary aGk=¦! 1
  .inf¦.nan¦{}¦[]¦{a: 1, b}¦{a:1}¦{"a":1}¦[a, b,]¦[a,, b]¦[a: 1]¦[a?b]¦[-]¦[:a]¦{a: }¦{a:}¦[a:]¦[http://x]¦{{a}}¦[a]#c¦"a" b¦"a¦[a¦a]¦,a¦?a¦? a¦:a¦|¦>-¦a	b¦	a`)
const KEYS = split(`a¦b¦c¦d¦e¦f¦g¦a.b/c¦"q"¦two words`)
const ODD_KEYS = split('on¦y¦1¦1.50¦0x10¦~¦2024-01-02¦<<¦"<<"¦[a]¦? k¦&k k¦é¦__proto__¦""¦k ')

export function yamlText(random: Random): string {
  const lines = block(random, 0, 2)
  const damaged = random.chance(0.35) ? damage(random, lines) : lines
  return damaged.join(random.chance(0.05) ? '\r\n' : '\n') + random.pick('\n', '\n', '', '\n  ')
}

function block(random: Random, indent: number, depth: number): string[] {
  const margin = ' '.repeat(indent)
  const isList = indent > 0 && random.chance(0.35)
  return random
    .list(1, 3, () => {
      const head =
        margin +
        (isList
          ? random.pick('-', '-', `- ${random.pick(...KEYS)}:`)
          : `${random.pick(...(random.chance(0.93) ? KEYS : ODD_KEYS))}:`)
      const [first, ...rest] = value(random, indent + (head.includes('- ') ? 2 : 0), depth)
      return [
        ...(random.chance(0.15) ? [random.pick('', '  ', '       ', '# c', '    # c')] : []),
        head + first,
        ...rest,
      ]
    })
    .flat()
}

/** The rest of the line, and the lines after it. */
function value(random: Random, indent: number, depth: number): string[] {
  const margin = () => ' '.repeat(Math.max(0, indent + random.pick(2, 2, 2, 2, 2, 4, 1, 0, -2)))
  const kind = random.pick(
    'plain',
    'plain',
    'plain',
    'plain',
    'awkward',
    'text',
    'lines',
    'reused',
    ...(depth > 0 ? ['block', 'block', 'block'] : []),
  )
  if (kind === 'plain' || kind === 'awkward') return [` ${random.pick(...(kind === 'plain' ? RETYPED : AWKWARD))}`]
  if (kind === 'block')
    return [random.pick('', '', '', ' ', ' &x'), ...block(random, indent + random.pick(2, 2, 4), depth - 1)]
  if (kind === 'reused')
    return [
      '',
      ...['p: &m {a: 1, b: 2}', 'q:', '  a: 0', `  <<: ${random.pick('*m', '[*m, {b: 3, c: 4}]')}`, '  b: 9'].map(
        (line) => `${' '.repeat(indent + 2)}${line}`,
      ),
    ]
  if (kind === 'text') {
    const own = ' '.repeat(indent + 2)
    const line = () =>
      random.pick(
        `${own}text`,
        `${own}text`,
        `${own}k: v # c`,
        `${own}  more`,
        '',
        own,
        `${own}   `,
        `${own}\tx`,
        `${margin()}x`,
      )
    return [` ${random.pick('|', '|', '|-', '|+', '>', '>-', '|2', '| # c')}`, ...random.list(1, 4, line)]
  }
  const [open, middle, close] = random.pick(
    ['{', '"a": 1,', '}'],
    ['[', 'a,', ']'],
    ['[a', 'b', ']'],
    ['"a', 'b \\', 'c"'],
    ["'a", '', "b'"],
    ['a', 'b', 'c'],
  )
  return [` ${open}`, margin() + middle, margin() + close]
}

function damage(random: Random, lines: string[]): string[] {
  const at = Math.floor(random.next() * lines.length)
  const line = lines[at] ?? ''
  const changed = random.pick(
    [` ${line}`],
    [`  ${line}`],
    [line.slice(1)],
    [line.trimStart()],
    [`\t${line}`],
    [`${line}\t`],
    [line, line],
    [],
    [line, '\t'],
    [line, '...'],
    [line, 'stray'],
    [`${line}\x01`],
  )
  return lines.toSpliced(at, 1, ...changed)
}

const PIECES = [...RETYPED, ...' ,\n\n\n\t#:-?\'"\\|>{[&*!%@\r\0\x7f\x85\xa0', ': ', ' #', '---', '...', 'x'.repeat(70)]

/** JSON with strings that a YAML writer has to think about. */
export function awkwardJson(random: Random, depth = 3): unknown {
  const text = () => random.list(0, random.pick(1, 1, 4), () => random.pick(...PIECES)).join('')
  const key = () => (random.chance(0.3) ? text() : random.list(1, 3, () => random.pick(...'aB_-0019é')).join(''))
  const kind = random.pick('text', 'text', 'other', ...(depth > 0 ? ['list', 'map', 'map'] : []))
  if (kind === 'list') return random.list(0, 3, () => awkwardJson(random, depth - 1))
  if (kind === 'map') return Object.fromEntries(random.list(0, 3, () => [key(), awkwardJson(random, depth - 1)]))
  return kind === 'text' ? text() : random.pick(null, true, random.number())
}

const SOUP = [
  ...'ab \n\n\n\t-:?,[]{}#"\'|>&*!\\.',
  ': ',
  ': ',
  '- ',
  '\n  ',
  '\n  ',
  '\n ',
  'a: ',
  'b:\n',
  '&a ',
  '*a',
  '...',
  '---',
  '!!str ',
]

/** Punctuation in any order, which finds the corners of the grammar. */
export function yamlSoup(random: Random): string {
  return random.pick('', 'k: ', 'k:\n  ', 'k:\n- ', 'k: [') + random.list(1, 8, () => random.pick(...SOUP)).join('')
}
