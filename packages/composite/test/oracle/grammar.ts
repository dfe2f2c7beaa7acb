/*
 * Grows programs from forms, and shrinks them. A form is JavaScript with three additions:
 *
 *   <Text>                    a hole, filled with any form of that kind
 *   <Block loop @x:Text>      the same with switches (see `enter`), and with `@x` usable as a Text inside it
 *   @x                        a name that no other use of the form has
 *
 * A form that starts with `~` is unusual, and is picked only as often as `scope.unusual` says.
 * `[form, { Kind: forms }]` declares something: the rest of the block may use those forms too. That is how aliases,
 * helpers and hidden state come to be combined in ways that no single form spells out.
 */

const HOLE = /<([A-Z]\w+)((?: [\w@:]+)*)>/g
/** What a hole of each kind shrinks to. These kinds can be filled anywhere, and the others only once declared. */
const SMALLEST = { Text: "'t'", Num: '1', Flag: 'true', List: '[]', Map: '({})', Effect: '0', Statement: '', Block: '' }
/** For a hole that no form fits, as where all that are declared need `this` and there is none. */
const LAST_RESORT = {
  Guard: 'true',
  Items: '[]',
  TextPlace: "({ size: '' }).size",
  NumPlace: '({ count: 0 }).count',
  Box: "({ size: '', count: 0 })",
  OwnList: '[]',
  OwnMap: '({})',
  Output: '',
}

export function formOf(entry) {
  const [written, declares] = [entry].flat()
  const text = written.replace(/^~/, '')
  const holes = [...text.matchAll(HOLE)].map(([, kind]) => kind)
  return {
    text,
    declares,
    holes,
    unusual: written.startsWith('~'),
    needsThis: /\bthis\b/.test(text),
    needsAsync: /\bawait\b/.test(text),
  }
}

export const formsOf = (kinds) =>
  Object.fromEntries(Object.entries(kinds).map(([kind, entries]) => [kind, entries.map(formOf)]))

/** The scope with more forms. */
export function declare(scope, kinds) {
  const declared = { ...scope.declared }
  for (const [kind, entries] of Object.entries(kinds)) {
    declared[kind] = [...(declared[kind] ?? []), ...[entries].flat().map(formOf)]
  }
  return { ...scope, declared }
}

/** `count` statements, each in the scope that those before it leave. `shown` reads what they declared. */
export function growBlock(start, count, kind = 'Statement') {
  let scope = start
  const parts = []
  const shown = []
  for (let index = 0; index < count; index++) {
    const { declares, ...statement } = grow(typeof kind === 'string' ? kind : kind(index), scope)
    parts.push({ ...statement, kind: 'Statement', parts: [...statement.parts, ';\n'] })
    if (declares === undefined) continue
    const { Shown = [], ...kinds } = declares
    shown.push(...[Shown].flat())
    scope = declare(scope, kinds)
  }
  return { node: { kind: 'Block', parts }, scope, shown }
}

export function grow(kind, scope) {
  if (kind === 'Block') return growBlock(scope, scope.random.pick([1, 1, 1, 2, 2, 3])).node
  const form = choose(kind, scope)
  // A statement that only names its kind is that statement, and declares what it declares.
  if (kind === 'Statement' && scope.statements.includes(form?.holes[0])) {
    return grow(
      scope.depth > 0 || form.holes[0] === 'Output' ? form.holes[0] : scope.forms.Effect ? 'Effect' : 'Output',
      scope,
    )
  }
  return form === undefined ? { kind, parts: [SMALLEST[kind] ?? LAST_RESORT[kind]] } : growForm(kind, form, scope)
}

export function growForm(kind, form, scope) {
  const id = form.text.includes('@') ? scope.nextId() : 0
  const name = (text) => text.replace(/@(\w+)/g, `$1${id}`)
  const pieces = name(form.text).split(HOLE)
  const parts = [pieces[0]]
  for (let at = 1; at < pieces.length; at += 3) {
    parts.push(grow(pieces[at], enter(scope, pieces[at + 1].split(' ').slice(1), pieces[at])), pieces[at + 2])
  }
  const declares = form.declares && JSON.parse(name(JSON.stringify(form.declares)))
  const isStatement = /Statement|Declaration|Exit/.test(kind) || scope.statements.includes(kind)
  return { kind, declares, parts: isStatement || isTight(form.text) ? parts : ['(', ...parts, ')'] }
}

function choose(kind, scope) {
  const { random, declared, forms, depth } = scope
  const unusual = random.chance(scope.unusual)
  const isAllowed = (form) => (scope.hasThis || !form.needsThis) && (scope.isAsync || !form.needsAsync)
  const canFill = (hole) => hole in SMALLEST || scope.statements.includes(hole) || hole in declared
  const fits = (form) => (unusual || !form.unusual) && isAllowed(form) && form.holes.every(canFill)
  const simplest = (list) => {
    const fewest = Math.min(...list.map(({ holes }) => holes.length))
    return list.filter(({ holes }) => holes.length === fewest)
  }
  const local = (declared[kind] ?? []).filter(fits)
  const general = (forms[kind] ?? []).filter(fits)
  const isAction = kind === 'Statement' || kind === 'Effect' || scope.statements.includes(kind)
  if (depth <= -3) return kind in SMALLEST ? undefined : random.pick(simplest(local))
  if (local.length > 0 && (general.length === 0 || random.chance(isAction ? 0.45 : depth > 0 ? 0.6 : 0.75))) {
    // The latest declarations are favoured, so that a program uses what it sets up.
    return random.pick(random.chance(0.5) ? local.slice(-3) : local)
  }
  if (depth <= 0 && !isAction) return random.pick(simplest(kind in SMALLEST || local.length === 0 ? general : local))
  const rare = unusual ? general.filter((form) => form.unusual) : []
  return random.pick(rare.length > 0 ? rare : general)
}

/**
 * The scope inside a hole. `loop` allows `break` and `continue`. `arrow` and `function` start a function, which is
 * `async` if that is said too, and whose early return gives a Text under `text`. `sealed` allows no way out.
 */
function enter(outer, switches, kind) {
  // Statements nest more deeply than expressions, which are kept small.
  const isCode = kind === 'Block' || outer.statements.includes(kind)
  let scope = { ...outer, depth: isCode ? outer.depth - (kind === 'Block' ? 1 : 0) : Math.min(outer.depth - 1, 1) }
  const has = (name) => switches.includes(name)
  if (has('arrow') || has('function') || has('sealed')) {
    const { Exit: _, ...declared } = scope.declared
    scope = { ...scope, declared, isAsync: has('async'), hasThis: scope.hasThis && !has('function') }
    if (!has('sealed')) scope = declare(scope, { Exit: has('text') ? "return 'early'" : 'return' })
  }
  if (has('loop')) scope = declare(scope, { Exit: ['break', 'continue'] })
  for (const [name, as] of switches.map((word) => word.split(':'))) if (as) scope = declare(scope, { [as]: name })
  return scope
}

const tight = new Map()

/** Whether a form can stand as an operand without brackets. */
function isTight(text) {
  if (!tight.has(text)) {
    let outline = text.replace(HOLE, 'x').replace(/'[^']*'/g, 'x')
    for (let before = ''; before !== outline; ) {
      before = outline
      outline = outline.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, '_')
    }
    tight.set(text, /^[a-z_@][\w.@]*$/i.test(outline))
  }
  return tight.get(text)
}

export const print = (node) => (typeof node === 'string' ? node : node.parts.map(print).join(''))

/** Trees that are one step simpler, the largest steps first. */
export function* simplerThan(node) {
  if (typeof node === 'string') return
  if (node.kind in SMALLEST) yield { kind: node.kind, parts: [SMALLEST[node.kind]] }
  for (const inner of within(node)) {
    if (inner.kind === node.kind || (node.kind === 'Statement' && inner.kind === 'Block')) yield inner
    else if (node.kind === 'Statement' && inner.kind === 'Effect') yield { kind: node.kind, parts: [inner, ';\n'] }
    else if (node.kind === 'Flag' && inner.kind === 'Guard') yield inner
  }
  for (const [index, part] of node.parts.entries()) {
    for (const simpler of simplerThan(part)) yield { ...node, parts: node.parts.with(index, simpler) }
  }
}

function* within(node) {
  for (const part of node.parts) {
    if (typeof part === 'string') continue
    yield part
    yield* within(part)
  }
}
