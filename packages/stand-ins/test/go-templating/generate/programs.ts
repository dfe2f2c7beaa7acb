// Whole templates over nested data: blocks, variables, definitions, and every kind of missing value.
import type { Random } from '../../generate/random.ts'

const PLACES = `. . $x $x $y $s.name $s.count $s.zero $s.ratio $s.off $s.blank $s.nothing $s.missing $s.missing.deeper
  $s.zones $s.mixed $s.none $s.bare $s.tags $s.tags.a9 $s.deep.one $s.deep.one.list
  $.meta.capabilities $.desired.resources $.extraResources.none 1 "a" 2.5 true`.split(/\s+/)
const RISKY = '$s.nothing.deeper $s.name.deeper .k .id .two.three $x.k $y.id'.split(' ')
const RANGED =
  '$s.zones $s.mixed $s.mixed $s.tags $s.none $s.missing $s.nothing $s.count $s.deep.one $s.deep.one.list 2 $s.name'.split(
    ' ',
  )
const STAGES = [
  'default "d"',
  'toJson',
  'quote',
  'kindOf',
  'not',
  'empty',
  'toString',
  'len',
  'upper',
  'toYaml',
  'eq 3',
  'list',
  'or 0',
]

export function program(random: Random): string {
  return `{{$x := dict "k" 1}}{{$y := $s.deep.one.list | first}}${body(random, 3, false)}`
}

/** The definitions that a program calls. They stand outside any other. */
export const DEFINITIONS = '{{define "show"}}<{{.}}>{{end}}{{define "field"}}<{{.k}} {{$.id}}>{{end}}'

function body(random: Random, depth: number, inRange: boolean): string {
  return random.list(1, 2, () => statement(random, depth, inRange)).join(random.pick('', ' ', ';\n '))
}

function statement(random: Random, depth: number, inRange: boolean): string {
  const action = (text: string) => random.pick('{{', '{{ ', '{{- ') + text + random.pick('}}', ' }}', ' -}}')
  const inner = (looping = inRange) => body(random, depth - 1, looping)
  const kind = random.pick(
    'print',
    'print',
    'assign',
    'call',
    ...(depth > 0 ? ['if', 'with', 'range', 'range'] : []),
    ...(inRange ? ['jump'] : []),
  )
  if (kind === 'print') return action(pipeline(random))
  if (kind === 'assign')
    return action(
      random.pick(
        `$x = ${pipeline(random)}`,
        `$y := ${pipeline(random)}`,
        `$_ := set $s.bare "k" ${random.pick('1', 'nil')}`,
      ),
    )
  if (kind === 'call')
    return action(`${random.pick('template', 'include')} "${random.pick('show', 'show', 'field')}" ${operand(random)}`)
  if (kind === 'jump')
    return action(`if ${pipeline(random)}`) + action(random.pick('break', 'continue')) + action('end')
  const otherwise = random.chance(0.4) ? action('else') + inner() : ''
  if (kind === 'range') {
    return (
      action(`range ${random.pick('', '', '$x := ', '$y, $x := ', '$x = ')}${random.pick(...RANGED)}`) +
      inner(true) +
      otherwise +
      action('end')
    )
  }
  const chained = random.chance(0.3) ? action(`else ${kind} ${pipeline(random)}`) + inner() : ''
  return action(`${kind} ${pipeline(random)}`) + inner() + chained + otherwise + action('end')
}

function pipeline(random: Random): string {
  const [a, b] = [operand(random), operand(random)]
  const head = random.chance(0.75)
    ? a
    : random.pick(
        `and ${a} ${b}`,
        `or ${a} ${b}`,
        `eq ${a} ${b}`,
        `index ${a} "k"`,
        `hasKey ${a} "k"`,
        `print ${a} ${b}`,
      )
  return random.chance(0.3) ? `${head} | ${random.pick(...STAGES)}` : head
}

function operand(random: Random): string {
  return random.chance(0.92)
    ? random.pick(...(random.chance(0.9) ? PLACES : RISKY))
    : `(${pipeline(random)})${random.pick('', '.k')}`
}
