// Where a program keeps state, its other names for that state, and its functions. `Shown` is written to a resource at
// the end, so that any change to the state can be seen.

const BOX = '{ size: <Text>, count: 1 }'
const box = (path) => ({ Box: path, Shown: `${path}.size + ${path}.count` })
const text = (path) => ({ TextPlace: path, Text: path, Shown: path })
const number = (path) => ({ NumPlace: path, Num: path, Shown: path })
const list = (path) => ({ OwnList: path, List: path, Shown: path })
const hidden = (kind, read, ...effects) => ({ [kind]: read, Effect: effects, Shown: read })

const VARIABLES = [
  ['let @s = <Text>', text('@s')],
  ['let @n = <Num>', number('@n')],
  ['let @is = <Flag>', { Guard: '@is', Effect: '@is = <Flag>', Shown: '!!@is' }],
  ['const @is = <Guard>', { Guard: '@is' }],
  ['const @l = [...<List>]', list('@l')],
  ["let @l = ['x']", { ...list('@l'), Effect: '@l = [...@l, <Text>]' }],
  ['const @m = { ...<Map> }', { OwnMap: '@m', Map: '@m', Shown: '@m' }],
  [`const @o = ${BOX}`, box('@o')],
  [`const @o = { db: ${BOX} }`, { ...box('@o.db'), Effect: `~@o.db = ${BOX}` }],
  [`const @all = [${BOX}, ${BOX}]`, { Box: ['@all[0]', '@all[1]', '~@all.at(<Guard> ? 0 : 1)'], Shown: '@all' }],
  ["~var @v = 'v'", text('@v')],
  ['~const [@x = <Text>] = <List>', { Text: '@x', Shown: '@x' }],
  ['~const { tier: @x = <Text> } = <Map>', { Text: '@x', Shown: '@x' }],
]

const ALIASES = [
  ['const @alias = <Box>', box('@alias')],
  ['const @alias = <OwnList>', list('@alias')],
  ['const @alias = <OwnMap>', { OwnMap: '@alias', Shown: '@alias' }],
  ['let @at = <Box>', { ...box('@at'), Effect: '@at = <Box>' }],
  ['const @holder = { inner: <Box> }', { ...box('@holder.inner'), Effect: '@holder.inner = <Box>' }],
  ['const { inner: @alias } = { inner: <Box> }', box('@alias')],
  ['const @copy = { ...{ inner: <Box> } }', box('@copy.inner')],
  ['const @pick = () => <Box sealed>', { Box: '@pick()' }],
  [
    'const @boxes = [<Box>]',
    { Box: '@boxes.at(-1)', Effect: ['@boxes.push(<Box>)', '@boxes.forEach((x) => { x.count++ })'] },
  ],
  ["~const @table = new Map([['k', <Box>]])", { Box: "@table.get('k')", Effect: "@table.set('k', <Box>)" }],
  ['~const [@alias] = [<Box>, <Box>].filter((_, i) => i > 0 || <Guard sealed>)', box('@alias')],
  ['~const @view = new Proxy(<Box>, {})', box('@view')],
  [
    `~const @base = ${BOX}, @heir = Object.create(@base)`,
    { Box: ['@base', '@heir'], Shown: '@heir.size + @heir.count' },
  ],
  ['~const @ref = new WeakRef(<Box>)', { Box: '@ref.deref()' }],
  ['~const @lens = { get box() { return <Box function> } }', { Box: '@lens.box' }],
  ['~const @l = [], @push = @l.push.bind(@l)', hidden('List', '@l', '@push(<Text>)')],
]

const FUNCTIONS = [
  ['const @run = () => { <Block arrow> }', { Proc: '@run', Effect: '@run()' }],
  ['function @run() { <Block function> }', { Proc: '@run', Effect: '@run()' }],
  ['const @name = (@x) => <Text sealed @x:Text>', { TextFn: '@name', Text: '@name(<Text>)' }],
  [
    'const @name = (@x) => { <Block arrow text @x:Text> return <Text sealed @x:Text> }',
    { TextFn: '@name', Text: '@name(<Text>)', Effect: '@name(<Text>)' },
  ],
  ['const @tune = (@box) => { <Block arrow @box:Box> }', { BoxFn: '@tune', Effect: '@tune(<Box>)' }],
  ['function @tune(box) { box.count += 2 }', { BoxFn: '@tune', Effect: '@tune(<Box>)' }],
  ['const @add = (list, item) => { list.push(item) }', { Effect: '@add(<OwnList>, <Text>)' }],
  ['const @test = () => { if (<Guard sealed>) return true; return <Flag sealed> }', { Guard: '@test()' }],
  ['const @when = (@is) => { if (@is) { <Block arrow> } }', { Effect: ['@when(<Guard>)', '@when(<Flag>)'] }],
  ['let @run = () => {}', { Effect: ['@run()', '@run = () => { <NumPlace sealed>++ }'] }],
  ['const @tools = { run() { <Block function> } }', { Effect: '@tools.run()' }],
  ['~const @apply = (run) => run()', { Effect: '@apply(<Proc>)' }],
  ['~const @queue = []', { Effect: ['@queue.push(<Proc>)', '@queue.splice(0).forEach((run) => run())'] }],
  ['~const @run = async () => { await 0; <Block arrow async> }', { Effect: 'await @run()' }],
  ['~function @down(n) { if (n > 0) { <Effect function>; @down(n - 1) } }', { Effect: '@down(Math.min(<Num>, 2))' }],
  ['~const @run = (x = <Effect sealed>) => x', { Effect: ['@run()', '@run(<Guard> ? 1 : undefined)'] }],
  ['~function @tune() { arguments[0].count++ }', { BoxFn: '@tune' }],
  ['~function @tune() { this.count++ }', { Effect: '@tune.call(<Box>)' }],
  ['~const @tag = () => { <Block arrow> }', { Effect: '@tag`x`' }],
  ['~class @Task { constructor() { <Block function> } }', { Effect: 'new @Task()' }],
  ['~const @once = once(<Proc>)', { Proc: '@once' }],
  // Each of these looks like a harmless built-in.
  [
    '~const @fake = { join() { <Block function> }, includes() { <Effect function> } }',
    { Effect: ['@fake.join()', '@fake.includes(1)'] },
  ],
  ['~const @l = Object.assign([], { push() { <Block function> } })', { Effect: '@l.push(1)' }],
  ['~const @run = ((String) => () => String(1))(<Proc>)', { Effect: '@run()' }],
]

const HIDDEN_STATE = [
  ['const @next = ((n) => () => n++)(0)', hidden('Num', '@next()', '@next()')],
  ['const @set = new Set(<List>)', hidden('List', '[...@set]', '@set.add(<Text>)', "@set.delete('x')")],
  ['const @map = new Map()', hidden('List', '[...@map.values()]', '@map.set(<Text>, <Text>)', '~@map.clear()')],
  [
    '~class @Rules { #all = []; add(x) { this.#all.push(x); return this } get all() { return [...this.#all] } } const @o = new @Rules()',
    hidden('List', '@o.all', '@o.add(<Text>)', '@o.add(<Text>).add(<Text>)'),
  ],
  ['~class @Ids { static #n = 0; static next() { return ++@Ids.#n } }', hidden('Num', '@Ids.next()', '@Ids.next()')],
  [
    '~class @A { n = 0; bump() { this.n++ } } class @B extends @A { bump() { super.bump(); <Effect function> } } const @o = <Flag> ? new @A() : new @B()',
    hidden('Num', '@o.n', '@o.bump()'),
  ],
  [
    "~let @s = 's'; const @o = { get size() { return @s }, set size(x) { @s = x + '!' }, count: 0 }",
    { Box: '@o', Shown: '@s' },
  ],
  [
    '~let @n = 0; const @o = { get size() { return "v" + @n++ }, set size(_) {}, count: 0 }',
    { Box: '@o', Map: '{ team: @o.size }', Effect: ['@o.size', '{ ...@o }'], Shown: '@n' },
  ],
  [
    '~let @n = 0; const @o = { valueOf: () => @n++, toString: () => `v${@n++}` }',
    { Num: '+@o', Text: '`${@o}`', Effect: '@o > 1', Shown: '@n' },
  ],
  [
    '~let @n = 0; const @o = new Proxy({}, { get: () => @n++, has: () => @n++ > 0 })',
    { Num: '@o.x', Flag: "'x' in @o", Effect: '@o.x', Shown: '@n' },
  ],
  [
    '~let @n = 0; const @o = { *[Symbol.iterator]() { yield `v${@n++}` } }',
    { List: '[...@o]', Items: '@o', Shown: '@n' },
  ],
  ['~const @it = (function* () { for (let i = 0; ; i++) yield i })()', hidden('Num', '@it.next().value', '@it.next()')],
  [
    '~const @it = (function* () { <Block function> yield; <Block function> })()',
    { Effect: ['@it.next()', '[...@it]'] },
  ],
  [
    "~const @it = ['x', 'y', 'z'].values()",
    { Items: '@it', ...hidden('Text', "@it.next().value ?? 'end'", '@it.next()', '[] = @it') },
  ],
  [
    '~const @it = (async function* () { for (let i = 0; ; i++) yield i })()',
    hidden('Num', '(await @it.next()).value', 'await @it.next()'),
  ],
  ['~const @re = /./g', hidden('Num', '@re.lastIndex', "@re.test('abcdef')", '@re.exec(<Text>)')],
  ['~const @date = new Date(0)', hidden('Num', '@date.getTime()', '@date.setTime(<Num>)')],
  [
    "~const @url = new URL('https://example.org')",
    hidden('Text', '@url.href', "@url.searchParams.append('k', <Text>)", '@url.hash = <Text>'),
  ],
  [
    '~const @bytes = new Uint8Array(2), @view = @bytes.subarray(1)',
    hidden('Num', '@bytes[1]', '@view[0]++', '@view.fill(<Num>)'),
  ],
  ['~const @seen = new WeakSet(), @key = {}', hidden('Flag', '@seen.has(@key)', '@seen.add(@key)')],
  ["~const @key = Symbol(), @o = { [@key]: 'v' }", text('@o[@key]')],
  ['~const @fn = Object.assign(() => {}, { count: 0 })', number('@fn.count')],
  [
    '~const @o = {}',
    hidden(
      'Text',
      "@o.size ?? 'none'",
      "Object.setPrototypeOf(@o, { size: 'up' })",
      "Object.defineProperty(@o, 'size', { value: 'own', configurable: true })",
    ),
  ],
  ['~const @o = {}', hidden('Flag', 'Object.isFrozen(@o)', 'Object.freeze(@o)')],
  [
    "~const @hash = createHash('sha256')",
    hidden('Text', "@hash.copy().digest('hex').slice(0, 6)", '@hash.update(<Text>)'),
  ],
  [
    "~const @bus = new EventEmitter().on('go', <Proc>)",
    { Effect: ["@bus.emit('go')", "@bus.removeAllListeners('go')", "@bus.emit(<Guard> ? 'go' : 'stay')"] },
  ],
  ['~const @policy = new kit.Policy()', hidden('Text', 'JSON.stringify(@policy)', '@policy.allow(<Text>)')],
  ['~const @policy = new native.Policy()', hidden('Text', 'JSON.stringify(@policy)', '@policy.allow(<Text>)')],
  ['~const @next = native.counter()', hidden('Num', '@next()', '@next()')],
  ['~kit.raise()', hidden('Num', 'kit.level', 'kit.raise()')],
  ['~const @memo = memoize(() => <Text sealed>)', hidden('Text', '@memo()', '@memo()')],
]

const ON_THE_COMPOSITE = [
  ['this.@own = <Text>', text('this.@own')],
  ['this.context.@note = <Text>', text('this.context.@note')],
  ['this.status.@note = <Text>', text('this.status.@note')],
  [`~this.context.@box = ${BOX}`, box('this.context.@box')],
  ["~this.environment.@list = ['x']", list('this.environment.@list')],
  ["this.connection.@key = 'off'", { TextPlace: 'this.connection.@key' }],
]

export const DECLARATIONS = [...VARIABLES, ...VARIABLES, ...ALIASES, ...FUNCTIONS, ...HIDDEN_STATE, ...ON_THE_COMPOSITE]
