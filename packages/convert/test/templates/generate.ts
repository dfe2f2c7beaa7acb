// Templates as people write them: YAML with blocks around its lines, in each style of trimming.
import type { Random } from '../../../stand-ins/test/generate/random.ts'
import { head, SPEC, XR_HEAD } from './support.ts'

type Kind = 'text' | 'number' | 'flag' | 'list' | 'map' | 'any'
type Known = Record<Kind, string[]>

const FIELDS: Known = {
  text: ['$spec.name', '$spec.size', '$spec.note', '$spec.net.cidr', '$.observed.composite.resource.metadata.name'],
  number: ['$spec.count', '$spec.offset'],
  flag: ['$spec.on', '$spec.net.open'],
  list: ['$spec.zones', '$spec.ports'],
  map: ['$spec.tags', '$spec.net', '$spec.free'],
  any: ['$spec.ratio', '$spec.free.n', '$spec.free.s', '$spec.free.a', '$spec.users'],
}
const LITERALS: Known = {
  text: ['"x"', '""', '"1.50"', '"a-b"', '"off"', '"small"'],
  number: ['0', '1', '7', '-1'],
  flag: ['true', 'false'],
  list: ['(list)', '(list "p" "q")', '(list "1")'],
  map: ['(dict)', '(dict "k" "v")', '(dict "b" 1 "a" "2")'],
  any: ['1.5'],
}
/** `T` is text that is sure to be there, and the other capitals stand for a value of each kind. */
const CALLS: Known = {
  text: [
    ...[
      'default T S',
      'upper T',
      'printf "%s-%v" S N',
      'printf "%d" N',
      'print S N',
      'toString N',
      'toString F',
      'trunc 2 T',
      'b64enc T',
    ],
    ...[
      'replace "a" "_" T',
      'ternary T T B',
      'join "-" L',
      'coalesce S S T',
      'or S T',
      'trimPrefix "s" T',
      'dig "team" T (default dict $spec.tags)',
    ],
    ...[
      'get (default dict $spec.tags) T',
      'sha256sum T | trunc 6',
      'cat S T',
      'first (splitList "/" T)',
      'title T',
      'and S S',
    ],
  ],
  number: [
    'add N N',
    'sub N 1',
    'mul N 2',
    'int S',
    'len (default list L)',
    'len T',
    'default 5 N',
    'max N 2',
    'div N 2',
    'mod N 2',
    'add1 N',
  ],
  flag: ['B', 'default true F', 'and F B', 'or F F'],
  list: [
    'default (list "d") L',
    'append (default list L) T',
    'keys M | sortAlpha',
    'until (int $spec.count)',
    'list S T',
    'uniq (default list L)',
    'splitList "o" T',
    'concat (default list L) (list T)',
  ],
  map: [
    'default (dict "z" 1) M',
    'dict "a" S "b" N',
    'merge (dict) M M',
    'omit M "team"',
    'mergeOverwrite (dict "team" "y") M',
    'dict T T',
  ],
  any: ['mulf N 1.5', 'default "x" A', 'fromJson (toJson A)'],
}
const TESTS = [
  'not A',
  'empty A',
  'eq S T',
  'ne S "large"',
  'gt (int N) 1',
  'hasKey M "team"',
  'contains "o" T',
  'has "a" $spec.zones',
  'eq S "a" "shop"',
  'kindIs "map" A',
  'any A A',
]
const LETTERS: Record<string, Kind> = { S: 'text', N: 'number', F: 'flag', L: 'list', M: 'map' }
const KINDS = Object.keys(FIELDS) as Kind[]

export function generateTemplate(random: Random): string {
  let count = 0
  const definitions: string[] = []
  const pick = <T>(choices: readonly T[]) => random.pick(...choices)
  const fresh = (stem: string) => `${stem}${count++}`
  const plus = (known: Known, kind: Kind, ...names: string[]) => ({
    ...known,
    [kind]: [...known[kind], ...names, ...names],
  })

  const filled = (form: string, known: Known, depth: number): string =>
    `(${form.replace(/(?<![\w"$.])[TSNFLMAB](?![\w"])/g, (letter) => {
      if (letter === 'T')
        return random.chance(0.5)
          ? pick([...LITERALS.text, '$spec.name', '$spec.size'])
          : `(default "d" ${value('text', known, depth + 1)})`
      return letter === 'B'
        ? filled(pick(TESTS), known, depth + 1)
        : value(LETTERS[letter] ?? pick(KINDS), known, depth + 1)
    })})`
  const value = (kind: Kind, known: Known, depth = 0): string => {
    if (depth < 2 && random.chance(0.35)) return filled(pick(CALLS[kind]), known, depth)
    return pick(random.chance(0.2) ? LITERALS[kind] : known[kind])
  }
  const test = (known: Known): string =>
    pick([
      () => value(pick(KINDS), known),
      () => filled(pick(TESTS), known, 0),
      () => filled(pick(['and A A', 'or A B']), known, 0),
    ])()
  const simple = (known: Known) => value(pick(['text', 'text', 'number', 'flag'] as const), known)

  /** An action that has a line to itself. */
  const control = (indent: string, action: string) =>
    pick([
      `${indent}{{- ${action} }}\n`,
      `${indent}{{- ${action} }}\n`,
      `${indent}{{ ${action} }}\n`,
      `{{ ${action} -}}\n${indent}{{- "\\n" -}}\n{{ "" }}\n`,
      `{{- ${action} }}\n`,
    ])

  const block = (
    indent: string,
    known: Known,
    body: (known: Known) => string,
    unique?: (known: Known, key: string) => string,
  ): string => {
    const [key, item] = [fresh('$k'), fresh('$v')]
    const otherwise = () => (random.chance(0.35) ? control(indent, 'else') + body(known) : '')
    const repeated = (inner: Known) => (unique ? unique(inner, key) : body(inner))
    const skip = () =>
      random.chance(0.15)
        ? control(indent, `if eq (toString ${item}) "a"`) +
          control(indent, pick(['continue', 'break'])) +
          control(indent, 'end')
        : ''
    const opening = pick([
      () => control(indent, `if ${test(known)}`) + body(known) + otherwise(),
      () =>
        control(indent, `if ${test(known)}`) +
        body(known) +
        control(indent, `else if ${test(known)}`) +
        body(known) +
        otherwise(),
      () => control(indent, `with ${item} := ${value('text', known)}`) + body(plus(known, 'text', item)) + otherwise(),
      () =>
        control(indent, `range ${key}, ${item} := ${value('list', known)}`) +
        skip() +
        repeated(plus(plus(known, 'any', item), 'number', key)) +
        otherwise(),
      () => control(indent, `range ${key}, ${item} := $spec.tags`) + skip() + repeated(plus(known, 'text', key, item)),
      () =>
        control(indent, `range ${key}, ${item} := $spec.users`) +
        repeated(plus(plus(known, 'text', `${item}.id`, `${item}.role`), 'list', `${item}.keys`)),
    ])()
    return opening + control(indent, 'end')
  }

  /** Lines, with variables declared and changed between them. */
  const several = (indent: string, given: Known, line: (known: Known) => string): string => {
    let known = given
    let lines = ''
    for (let left = pick([1, 2, 2, 3]); left > 0; left--) {
      const kind = pick(KINDS)
      const changing = known[kind].filter((name) => name.startsWith('$x'))
      if (changing.length > 0 && random.chance(0.7))
        lines += control(indent, `${pick(changing)} = ${value(kind, known)}`)
      else if (random.chance(0.25)) {
        const name = fresh('$x')
        lines += control(indent, `${name} := ${value(kind, known)}`)
        known = plus(known, kind, name)
      }
      lines += line(known)
    }
    return lines
  }

  const textLines = (indent: string, known: Known, depth: number): string =>
    several(indent, known, (inner) =>
      depth < 4 && random.chance(0.3)
        ? block(indent, inner, (each) => textLines(indent, each, depth + 1))
        : pick([
            `${indent}line # {{ ${simple(inner)} }}\n`,
            `${indent}a: b\n\n`,
            `${indent}x\n${indent}  y={{ ${simple(inner)} }}\n`,
            `${indent}y:{{ toYaml ${value('map', inner)} | nindent ${indent.length + 2} }}\n`,
          ]),
    )

  /** What follows a colon or a dash. */
  const after = (indent: string, known: Known, depth: number): string => {
    const inner = `${indent}  `
    const whole = () => value(pick(KINDS), known)
    const leaves = [
      () => ` {{ ${simple(known)} }}\n`,
      () => ` {{ ${whole()} }} # why\n`,
      () => ` {{ ${simple(known)} | quote }}\n`,
      () => ` "{{ ${simple(known)} }}\\t{{ ${whole()} }}"\n`,
      () => ` 'it''s {{ ${simple(known)} }}'\n`,
      () => ` {{ ${simple(known)} }}${pick(['.', 'x', '-z'])}{{ ${simple(known)} }}\n`,
      () => ` {{ toJson ${whole()} }}\n`,
      () => `${pick([' {{', `\n${inner}{{-`, `\n${inner}{{`])} toYaml ${whole()} | nindent ${inner.length} }}\n`,
      () => `\n{{ toYaml ${whole()} | indent ${inner.length} }}\n`,
      () => ` {{ if ${test(known)} }}${pick(['1', '"q"', 'yes', '[]'])}{{ else }}{{ ${simple(known)} }}{{ end }}\n`,
      () => ` v{{ with ${value('text', known)} }}-{{ . }}{{ end }}\n`,
      () => ` [{{ range $i, $e := ${value('list', known)} }}{{ if $i }}, {{ end }}"{{ $e }}"{{ end }}]\n`,
      () => ` {a: {{ ${value('number', known)} }}, "b": [{{ ${simple(known)} | quote }}]}\n`,
      () => ` {{ if ${test(known)} }}\n${inner}- 1\n${indent}{{ else }} {}{{ end }}\n`,
      () => ` ${pick(['0644', 'on', 'null', '~', '1e3', '"x"', '[1, {a: b}]', '', '2024-01-02'])}\n`,
      () =>
        ` ${pick(['|', '|-'])}\n${random.chance(0.8) ? `${inner}first\n` : ''}${textLines(inner, known, depth + 1)}`,
      () => ` >\n${inner}one {{ ${simple(known)} }}\n${inner}two\n\n${inner}three\n`,
    ]
    if (depth > 2 || random.chance(0.65)) return pick(leaves)()
    return `\n${random.chance(0.5) ? fields(inner, known, depth + 1) : items(inner, known, depth + 1)}`
  }

  const fields = (indent: string, given: Known, depth: number): string =>
    several(indent, given, (known) => {
      if (depth < 3 && random.chance(0.3)) {
        const keyed = (inner: Known, key: string) =>
          `${indent}${pick(['k', ''])}{{ ${key} }}:${after(indent, inner, depth + 1)}`
        return block(indent, known, (inner) => fields(indent, inner, depth + 1), keyed)
      }
      if (depth < 3 && random.chance(0.08)) {
        const name = fresh('part')
        const own = plus(FIELDS, 'text', '$word')
        definitions.push(
          `{{- define "${name}" }}{{ $spec := .spec }}{{ $word := .word }}\n${fields('', { ...own, text: own.text.filter((each) => !each.startsWith('$.')) }, 2)}{{- end }}\n`,
        )
        return `${indent}{{- include "${name}" (dict "spec" $spec "word" ${value('text', known)}) | nindent ${indent.length} }}\n`
      }
      return `${random.chance(0.1) ? `${indent}# a comment\n` : ''}${indent}${random.chance(0.1) ? 'same' : fresh('f')}:${after(indent, known, depth)}`
    })

  const items = (indent: string, given: Known, depth: number): string =>
    several(indent, given, (known) => {
      if (depth < 3 && random.chance(0.4)) return block(indent, known, (inner) => items(indent, inner, depth + 1))
      if (random.chance(0.6)) return `${indent}-${after(indent, known, depth + 1)}`
      return `${indent}- id: {{ ${simple(known)} }}\n${fields(`${indent}  `, known, depth + 1)}`
    })

  const resource = (known: Known, suffix = '') =>
    `---\n${head(fresh('part') + suffix)}\nspec:\n${fields('  ', known, 0)}`
  const documents = several('', FIELDS, (known) => {
    if (random.chance(0.6)) return resource(known)
    return random.chance(0.25)
      ? `---\n${XR_HEAD}\nstatus:\n  ${fresh('s')}: {{ ${simple(known)} }}\n`
      : block('', known, resource, (inner, key) => resource(inner, `-{{ ${key} }}`))
  })
  return definitions.join('') + SPEC + documents
}
