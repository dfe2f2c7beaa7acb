import fc from 'fast-check'
import { join, mostly, pick, several, words } from './sample.ts'

export const values = {
  '': 'unnamed',
  A: '403',
  B: 'café "ü" <&> \'🚀\'=\\',
  C: 'a\tb\n\0\x7f\u00a0\u2028\ufeff`',
  Empty: '',
}

const strings = words(
  '"" "403" "a" "A" "é" "\\x80" "\\u00e9\\n" "\\101" "\\U0001F680" "\\"" `r\\n` `}}` .A .A .B .B .C .Empty $.A',
)
const integers = words("0 1 2 3 5 -1 +7 0x1F 0o17 017 0b11 1_0 'a' '\\n' 'é' '\\xff' '\\''")
const wide = words('65533 55296 1114112 128640 9223372036854775807 -9223372036854775808')
const floats = words('1.5 2.5 0.5 -0.0 0.0 1e3 1e6 123456789.0 1e21 .000012 0.0001 999999.5 9.995 1. 0.125 -0x1e 1e-7')
const others = words('. $ $x $x $y .Missing .Missing.Deep .A.B true false nil .toString .__proto__ print')
const atom = fc.oneof(strings, strings, integers, others, mostly(floats, words('08 1__0 1x "\\q" \'ab\' "\\400" 0x -')))
const name = words('and or not eq ne lt le gt ge len index slice print println html js urlquery call')

const directive = (verbs, flags) =>
  join(
    '%',
    several(pick(...flags), 2),
    mostly(pick('', '', '1', '8', '12'), pick('*', '[1]', '[2]', '[9]', '[x]', '[', '[2]*', '[1]3'), 6),
    mostly(pick('', '', '.0', '.2', '.7'), pick('.', '.*', '.[2]*', '.2[1]'), 6),
    pick(...verbs),
  )
const printf = (verbs, flags, argument) =>
  join(
    'printf "',
    several(mostly(directive(verbs, flags), pick('é ', '%%', ':')), 3, '', 1),
    mostly(pick('" '), pick('%" ')),
    several(argument, 3, ' '),
  )
// Floats go without %b, %x and #, and maps without %p, which the manual lists as unsupported.
const formatting = fc.oneof(
  printf('vvssqqxXddcUboOtTwzé', '#0+- ', fc.oneof(strings, integers, wide, words('. .Missing true (index\t.A\t0)'))),
  printf('veEfFgGsd', '0+- ', floats),
)

const { body } = fc.letrec((tie) => {
  const operand = fc.oneof({ maxDepth: 2 }, atom, atom, join('(', tie('pipeline'), pick(')', ')', ')', ').A')))
  const command = fc.oneof(
    operand,
    operand,
    join(name, ' ', several(operand, 3, ' ')),
    join(words('eq ne lt le gt ge'), ' ', fc.oneof(several(strings, 2, ' ', 2), several(integers, 2, ' ', 2))),
    join(words('slice index'), ' ', strings, ' ', several(integers, 2, ' ')),
  )
  const action = (...parts) =>
    join(pick('{{', '{{ ', '{{- ', '{{\n'), ...parts, pick('}}', ' }}', ' -}}', '  -}}', '\n}}'))
  const declared = (...choices) => join(mostly(pick(''), pick(...choices), 2), tie('pipeline'))
  const block = (keyword, pipeline, inner = tie('body')) =>
    join(
      action(`${keyword} `, pipeline),
      inner,
      fc.oneof(pick(''), join(action('else'), inner), join(action(`else ${keyword} `, pipeline), inner)),
      action('end'),
    )
  const jump = join(tie('body'), pick('', '{{break}}', '{{continue}}', '{{if .}}{{break}}{{end}}'), tie('body'))
  const ranged = join(
    pick('', '', '$x := ', '$x, $y := ', '$x = ', '$y, $x = '),
    pick('.', '$', '3', '0', '.Missing', '.A', '(len .A)', '(index "\\x02" 0)'),
  )
  return {
    pipeline: join(command, mostly(pick(''), join(' | ', mostly(name, tie('pipeline'))), 3)),
    body: several(
      fc.oneof(
        { maxDepth: 2 },
        pick('a', ' ', ' é\n', '}}', '{', '{{/* c */}}', ' {{- /* c */ -}} ', '{{.}}', '{{$x}}'),
        action(declared('$x := ', '$y := ', '$x = ')),
        action(declared('$x := ', '$y := ', '$x = ')),
        block('if', declared('$x := ')),
        block('with', declared('$y := ')),
        block('range', ranged, jump),
        action('template "t" ', fc.oneof(pick(''), operand)),
        join(action('block "b" ', operand), tie('body'), action('end')),
      ),
      2,
      '',
      1,
    ),
  }
})

const wellFormed = join('{{$x := "x"}}{{$y := 1}}{{define "t"}}[{{.}}{{$}}]{{end}}', body)
const piece = words(`{{ {{ }} }} {{- -}} . .A $ $x := = , | ( ) " \` ' /* */ if else end range with define block
  template "t" "" break print 1 - nil é \\ # :`)
const damaged = fc
  .tuple(wellFormed, fc.nat(), fc.nat(2), fc.oneof(piece, pick('', ' ', '\n')))
  .map(([text, at, removed, inserted]) => [...text].toSpliced(at % text.length, removed, inserted).join(''))
const soup = join('{{', several(fc.oneof(piece, pick(' ')), 6), '}}')

export const templates = { 'well-formed': wellFormed, printf: join('{{ ', formatting, ' }}'), damaged, random: soup }
