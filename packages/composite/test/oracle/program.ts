import { FIELDS, SOURCES } from './fields.ts'
import { FORMS, STATEMENT_KINDS } from './forms.ts'
import { declare, formOf, grow, growBlock, growForm, print } from './grammar.ts'

const START = "('example.org/v1', 'Thing')"
const LODASH = [
  'camelCase',
  'forEach',
  'get',
  'isEmpty',
  'isEqual',
  'memoize',
  'merge',
  'once',
  'pull',
  'set',
  'times',
  'uniq',
]

/** The names that a program may import. */
const IMPORTS = {
  kit: "import * as kit from 'kit'",
  native: "import * as native from 'native'",
  zod: "import * as zod from 'zod'",
  createHash: "import { createHash } from 'node:crypto'",
  EventEmitter: "import { EventEmitter } from 'node:events'",
  ...Object.fromEntries(LODASH.map((name) => [name, `import ${name} from 'lodash-es/${name}.js'`])),
}

/** What every method of a program can use. */
const GIVEN = {
  Box: ['f', 'g'],
  TextPlace: 'f.size',
  NumPlace: 'g.count',
  OwnList: 'f.list',
  OwnMap: 'f.map',
  Text: ['this.spec.name', "~f.extra ?? 'none'", "~this.status.note ?? 'none'", "~this.context.k3 ?? 'none'"],
  Num: ['this.spec.count', '~Object.keys(this.resources).length'],
  Flag: ['this.spec.on', "~'r1' in this.resources", "~'zone-x' in this.resources", '~this.context.flag'],
  List: '~Object.keys(this.resources).sort()',
  Items: 'this.spec.list',
}

const FORMS_OUTSIDE = { ...FORMS, Output: FORMS.Effect }

/** How often an unusual form is picked. Most programs are nearly ordinary, as a frozen pass proves little. */
const STYLES = [0, 0, 0.04, 0.04, 0.1, 0.1, 0.25, 0.6]

/** A program of one or two steps, as a tree, with the observed fields that it may read. */
export function generateProgram(random) {
  const fields = pickFields(random)
  const sources = [...new Set(fields.map(({ source }) => source))]
  let id = 0
  const scope = {
    random,
    forms: FORMS,
    statements: STATEMENT_KINDS,
    nextId: () => ++id,
    unusual: random.pick(STYLES),
    depth: 2,
    declared: {},
  }
  const steps = Array.from({ length: random.chance(0.15) ? 2 : 1 }, (_, index) => index)
  const carried = []
  const parts = steps.map((index) => growStep(scope, { fields, sources, carried, isFirst: index === 0 }))
  return { fields, sources, tree: { kind: 'Program', parts } }
}

/** A few observed fields, so that every way to fill them in can be tried. */
export function pickFields(random, without = []) {
  const sources = random.pick([['a'], ['a'], ['a'], ['a', 'c'], ['a', 'net'], ['net']])
  const names = random.some(
    [...Object.keys(FIELDS), 'ha', 'zones'].filter((name) => !without.includes(name)),
    random.between(1, 3),
  )
  // Every program has something to test.
  if (names.every((name) => name === 'active')) names.push('ha')
  const fields = [...new Set(names)].map((name) => {
    const source = random.pick(sources)
    return { name, source: FIELDS[name].only ?? source, tested: random.chance(0.4) }
  })
  return fields.map((field) => ({ ...field, id: `${field.source}.${field.name}` }))
}

export function declareReads(start, fields) {
  let scope = start
  for (const { name, source, tested } of fields) {
    const { resource, outputs, required } = SOURCES[source]
    const field = FIELDS[name]
    for (const kinds of [field.tested, !tested && field.untested, !required && field.ofComposed].filter(Boolean)) {
      const text = JSON.stringify(kinds).replaceAll('%', scope.random.pick(outputs)).replaceAll('&.', `${resource}.`)
      scope = declare(scope, JSON.parse(text))
    }
    if (required) scope = declare(scope, { Guard: '~net.length > 0' })
    if (name === 'ha' && !required)
      scope = declare(scope, { Guard: ['kit', 'native'].map((from) => `~${from}.isHighlyAvailable(${resource})`) })
  }
  return scope
}

function growStep(outer, { fields, sources, carried, isFirst }) {
  const { random } = outer
  const names = ['a', 'p', 'b', 'f', 'g', ...sources.filter((source) => source !== 'a')].join(', ')
  // Outside the class there are no resources to write to.
  const top = growBlock({ ...outer, forms: FORMS_OUTSIDE }, random.chance(0.15) ? 1 : 0, 'Declaration')
  let scope = declareReads(declare({ ...top.scope, forms: FORMS, hasThis: true }, GIVEN), fields)
  for (const read of carried) scope = declare(scope, { Text: `JSON.stringify(${read} ?? 'none')` })

  const methods = []
  while (random.chance(0.2) && methods.length < 2) {
    const name = `${random.chance(outer.unusual) ? '#' : ''}help${outer.nextId()}`
    methods.push(growForm('Statement', formOf(`${name}(${names}, @x) {\n<Block arrow @x:Text>}\n`), scope))
    scope = declare(scope, { Effect: `this.${name}(${names}, <Text>)` })
  }

  scope = declare({ ...scope, isAsync: true }, { Exit: 'return' })
  const opening = isFirst && random.chance(0.15) ? [growSourceFields(scope, sources)] : []
  const declarations = random.between(0, 3)
  const kindAt = (index) => (index < declarations ? 'Declaration' : random.pick(['Control', 'Control', 'Statement']))
  const body = growBlock(scope, declarations + random.between(1, 3), kindAt)
  carried.push(...body.shown.filter((read) => /^this\.(context|status|environment)\.\w+$/.test(read)))
  const reads = [...top.shown, ...body.shown, grow('Text', { ...body.scope, depth: 1 }), ...(isFirst ? [] : carried)]
  const shown = reads.map((read) => {
    const name = `seen${outer.nextId()}`
    const place = random.chance(0.3) ? `this.resources.${name}${START}.spec.forProvider.value` : `g.${name}`
    return { kind: 'Statement', parts: [`${place} = `, read, ';\n'] }
  })
  return {
    kind: 'Step',
    parts: [
      top.node,
      'export default class extends BaseComposite {\n',
      ...methods,
      `async compose() {\n${preludeOf(sources, isFirst)}`,
      ...opening,
      body.node,
      ...shown,
      '}\n}',
    ],
  }
}

/** Writes to a source. Progress exempts these fields, except for `guarded`, which a guess decides. */
function growSourceFields(scope, sources) {
  const forms = [
    "a.spec.forProvider.guarded = 'low'; if (<Guard>) a.spec.forProvider.guarded = 'high';\n",
    "if (<Guard>) a.spec.forProvider.guarded = 'high';\n",
    'a.spec.forProvider.own = <Text>;\n',
    ...(sources.includes('c') ? ['c.spec.forProvider.own = <Text>;\n'] : []),
  ]
  return growForm('Statement', formOf(scope.random.pick(forms)), { ...scope, unusual: 0, depth: 1 })
}

function preludeOf(sources, isFirst) {
  const keys = ['a', 'b', 'd', ...sources.filter((source) => source === 'c')]
  const lines = [`const ${keys.map((key) => `${key} = this.resources.${key}${isFirst ? START : ''}`).join(', ')}`]
  if (sources.includes('net')) lines.push("const net = this.requireds.net('example.org/v1', 'Thing', { name: 'net' })")
  if (isFirst) {
    lines.push(
      'a.spec.forProvider.name = this.spec.name',
      "b.spec.forProvider = { size: 'small', count: this.spec.count, list: ['x'], map: { team: 'b' } }",
      'd.spec.forProvider = { size: this.spec.name, count: 0 }',
    )
  }
  lines.push('const p = a.status.atProvider, f = b.spec.forProvider, g = d.spec.forProvider')
  return lines.map((line) => `${line};\n`).join('')
}

const IMPORTED = new RegExp(`(?<![\\w']|[^.]\\.)(?:${Object.keys(IMPORTS).join('|')})(?=[.(])`, 'g')

/** Each step's source, and apart from it the names that it imports and the code that follows the imports. */
export function stepsOf(tree) {
  return tree.parts.map((step) => {
    const code = print(step)
    const imports = [...new Set(code.match(IMPORTED))]
    return { code, imports, source: [...imports.map((name) => IMPORTS[name]), code].join('\n') }
  })
}
