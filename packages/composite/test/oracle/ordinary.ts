import { declare, formsOf, growBlock } from './grammar.ts'
import { declareReads, pickFields } from './program.ts'

// The guards that people write every day. None of them may freeze a pass. grammar.ts explains the notation.

const START = "('example.org/v1', 'Thing')"

const FORMS = formsOf({
  Text: [
    "'one'",
    'this.spec.name',
    'this.metadata.name',
    '`${<Text>}-${<Num>}`',
    "<Text> + '/x'",
    '<Guard> ? <Text> : <Text>',
    '<Text> || <Text>',
    ...['toUpperCase()', 'toLowerCase()', 'trim()', 'slice(0, 3)', "padStart(4, '0')"].map((call) => `<Text>.${call}`),
    "<Text>.replace(/[^a-z]/g, '-')",
    "<Text>.replaceAll('.', '-')",
    "<Text>.split('-')[0]",
    "<List>.join(',')",
    "<List>.find((x) => x.startsWith('x')) ?? 'none'",
    "<List>.at(-1) ?? 'none'",
    'String(<Num>)',
    'JSON.stringify({ Statement: [{ Resource: <Text> }] })',
    'Json.stringify({ zones: <List> })',
    'Yaml.stringify({ name: <Text> })',
    'Base64.encode(<Text>)',
    'Hash.sha256(<Text>).slice(0, 8)',
    "Cidr.subnet('10.0.0.0/16', 8, Math.min(<Num>, 9))",
    'shorten(<Text>)',
    'this.nameOf(<Text>)',
  ],
  Num: ['1', 'this.spec.count', '<Num> + 1', '<List>.length', 'Math.max(<Num>, 2)', '<Guard> ? 3 : 1'],
  Flag: [
    'this.spec.on',
    '<Guard>',
    '<Guard> && <Flag>',
    '<Guard> || <Flag>',
    '<Text> === <Text>',
    "<Text>.endsWith('e')",
    '<List>.includes(<Text>)',
    "<List>.some((x) => x === 'x')",
    '<List>.length > 0',
  ],
  List: [
    "['x', 'y']",
    'this.spec.list',
    '[<Text>, ...<List>]',
    '<List>.map((@x) => <Text @x:Text>)',
    "<List>.filter((x) => x !== 'y')",
    '<List>.concat(<List>)',
    '<List>.toSorted()',
    '<List>.slice(0, 2)',
    'Object.keys(<Map>)',
  ],
  Map: ["{ team: 'own' }", '{ ...<Map>, tier: <Text> }', 'externalTags(this)', 'tagsFor(<Text>)'],
  Guard: ['!<Guard>'],
  Items: ['<List>'],
  Statement: ['<Output>', '<Output>', '<Output>', '<Control>', '<Declaration>'],
  Output: [
    'b.spec.forProvider.size = <Text>',
    'b.spec.forProvider.count = <Num>',
    'b.spec.forProvider.tags = <Map>',
    'b.spec.forProvider.zones = <List>',
    'b.spec.forProvider.rules.push({ to: <Text> })',
    'b.metadata.labels.tier = <Text>',
    'f.size = <Text>',
    'f.options = { name: <Text>, count: <Num> }',
    'this.status.note = <Text>',
    "this.status.state = known(a.status.atProvider.state) ?? 'creating'",
    'this.connection.url = <Text>',
    'this.context.note = <Text>',
    "this.events.info('Noted', <Text>)",
    "this.conditions.Noted('Seen', 'seen', true)",
    "this.logger.info('seen', <Text>)",
    'console.log(<Text>)',
    `this.resources.replica${START}.spec.forProvider.size = <Text>`,
    `const @r = this.resources.@extra${START}; @r.spec.forProvider = { size: <Text> }; @r.metadata.labels.role = 'extra'`,
    `const @r = this.resources[\`zone-\${<Text>}\`]${START}; @r.spec.forProvider.size = <Text>`,
    `this.resources['zone-' + <Text>]${START}.spec.forProvider = { size: <Text> }`,
    "this.resource(`zone-${<Text>}`, 'example.org/v1', 'Thing').spec.forProvider.size = <Text>",
    'this.addSubnet(<Text>)',
    'this.addBackup()',
    'label(b, <Text>)',
  ],
  Declaration: [
    ['const @name = <Text>', { Text: '@name' }],
    ['const @is = <Guard>', { Guard: '@is' }],
    ['let @size = <Text>', { Text: '@size', Output: '@size = <Text>' }],
    ['let @total = 0', { Num: '@total', Output: ['@total += <Num>', '@total++'] }],
    ['const @all = []', { List: '@all', Output: '@all.push(<Text>)' }],
    ["const @tags = { team: 'own' }", { Map: '@tags', Output: '@tags.tier = <Text>' }],
    ['const @make = (@x) => <Text @x:Text>', { Text: '@make(<Text>)' }],
    ['const @write = (@x) => { <Block arrow @x:Text> }', { Output: '@write(<Text>)' }],
  ],
  Control: [
    'if (<Guard>) { <Block> }',
    'if (<Guard>) { <Block> }',
    'if (<Flag>) { <Block> } else { <Block> }',
    'if (<Guard>) <Exit>',
    'for (const @x of <Items>.slice(0, 3)) { <Block loop @x:Text> }',
    'for (const @x of <Zones>) { <Block loop @x:Text> }',
    'for (const [@i, @x] of <Zones>.entries()) { <Block loop @x:Text @i:Num> }',
    'for (let @i = 0; @i < <Zones>.length; @i++) { <Block loop @i:Num> }',
    'for (const [@key, @x] of Object.entries(<Map>)) { <Block loop @x:Text> }',
    '<Zones>.forEach((@x, @i) => { <Block arrow @x:Text @i:Num> })',
    "switch (<Text>) { case 'blue': { <Block> } break; default: { <Block> } }",
  ],
})

const HELPERS = `const shorten = (text) => text.slice(0, 20)
function tagsFor(owner) { return { owner, managed: 'yes' } }
function label(resource, tier) { resource.metadata.labels.tier = tier }
export default class extends BaseComposite {
nameOf(part) { return \`\${this.metadata.name}-\${part}\` }
addSubnet(zone) { const subnet = this.resources[\`subnet-\${zone}\`]${START}; subnet.spec.forProvider.zone = zone }
addBackup() { this.resources.backup${START}.spec.forProvider.name = this.nameOf('backup') }
`

/** Changes the live resource `${when}Live` and creates `${when}New`, from the XR alone. */
const unrelated = (when) =>
  ['Live', 'New']
    .map((age) => `this.resources.${when}${age}${START}.spec.forProvider.size = this.spec.name;\n`)
    .join('')

/** A program of ordinary guards, with unrelated resources before them and, unless it may return early, after them. */
export function generateOrdinary(random) {
  const fields = pickFields(random, ['active', 'password', 'peers'])
  const sources = [...new Set(['a', ...fields.map(({ source }) => source)])]
  const mayReturn = random.chance(0.4)
  let id = 0
  const statements = ['Output', 'Control', 'Declaration']
  const start = { random, forms: FORMS, statements, nextId: () => ++id, unusual: 0, depth: 2, hasThis: true }
  const given = { Zones: ['p.zones', '(p.zones ?? [])'], ...(mayReturn && { Exit: 'return' }) }
  const scope = declareReads(declare({ ...start, declared: {} }, given), fields)
  const declarations = random.between(0, 2)
  const body = growBlock(scope, declarations + random.between(1, 3), (at) =>
    at < declarations ? 'Declaration' : 'Control',
  )
  const prelude = [
    `const ${['b', ...sources.filter((key) => key !== 'net')].map((key) => `${key} = this.resources.${key}${START}`).join(', ')}`,
    ...(sources.includes('net') ? ["const net = this.requireds.net('example.org/v1', 'Thing', { name: 'net' })"] : []),
    'const p = a.status.atProvider, f = b.spec.forProvider',
  ]
  const opening = `${HELPERS}compose() {\n${prelude.join(';\n')};\n${unrelated('before')}`
  const step = { kind: 'Step', parts: [opening, body.node, mayReturn ? '' : unrelated('after'), '}\n}'] }
  return {
    fields,
    sources,
    places: mayReturn ? ['before'] : ['before', 'after'],
    tree: { kind: 'Program', parts: [step] },
  }
}
