// What the language's own functions do with objects and text. One that is not named here may do anything.
import type * as ES from 'estree'
import { ANY, either, keyOf, madeFrom, OPAQUE, originsOf, thingValue, type Value } from './values.ts'
import type { Walk } from './walk.ts'

export interface Call {
  node: ES.CallExpression | ES.NewExpression
  args: Value[]
}

const MAKES_TEXT = /^(String|encodeURI(Component)?)$/
const COPIES = /^((JSON|Json|Yaml)\.stringify(All)?|structuredClone)$/
/** These keep nothing of what they are given, and change nothing. */
const ONLY_READS = /^((JSON|Json|Yaml|Base64|Hash|Cidr|Math|Buffer|console)\b|(Boolean|Number)$)/
const ASSERTS = /\b(assert\w*|parse|ok)\b/

export function callGlobal(walk: Walk, name: string, call: Call): Value {
  const { state } = walk
  const { node, args } = call
  const [first = OPAQUE, second = OPAQUE] = args
  switch (name) {
    case 'known':
    case 'Object.freeze':
    case 'Promise.all':
    case 'Promise.resolve':
      return first
    case 'Object.keys':
      return state.listOf(state.keysOf(first), node)
    case 'Object.values':
      return state.listOf(state.get(first, ANY), node)
    case 'Object.entries':
      return state.listOf(state.tupleOf([state.keysOf(first), state.get(first, ANY)], node), node)
    case 'Object.hasOwn':
      return state.read(state.get(first, keyOf(second)))
    case 'Object.assign':
      return assign(walk, first, args.slice(1), node)
    case 'Array.from': {
      const list = state.listOf(state.itemsOf(first, node), node)
      return args.length > 1 ? callMethod(walk, list, 'map', { node, args: [second] }) : list
    }
    case 'Set':
      return state.listOf(state.itemsOf(first, node), node)
    case 'Map': {
      const value = state.get(state.itemsOf(first, node), '1')
      return thingValue(state.create({ isMap: true, fields: new Map([[ANY, { value, node }]]) }))
    }
  }
  if (COPIES.test(name)) return state.snapshot(first)
  if (MAKES_TEXT.test(name)) return state.textOf(first, node.arguments[0] ?? node)
  const result = ONLY_READS.test(name) ? state.read(...args) : callUnseen(walk, OPAQUE, name, call)
  return either(result, madeFrom([{ type: 'call', node, unless: [] }]))
}

export function callMethod(walk: Walk, self: Value, name: string, call: Call): Value {
  const { state } = walk
  const { node, args } = call
  const [first = OPAQUE, second = OPAQUE] = args
  const texts = () => args.map((each, index) => state.textOf(each, node.arguments[index] ?? node))
  const items = () => state.get(self, ANY)
  // Like a loop, a callback has two turns.
  const turns = (turn: (item: Value) => Value) =>
    state.under(state.guardOn(self), () => either(turn(state.inTurn(items())), turn(state.inTurn(items()))))
  const each = () => turns((item) => walk.invoke(first, OPAQUE, [item, state.inTurn(OPAQUE), self], node))
  const select = () => {
    const test = each()
    state.vouchFor(state.guardOn(test))
    return either(items(), state.read({ ...test, things: [] }))
  }
  const change = (value: Value) => {
    state.set(self, ANY, value, node)
    return self
  }
  if (self.things.some(({ parent, isComposite }) => parent || isComposite)) return callUnseen(walk, self, name, call)
  switch (name) {
    case 'push':
    case 'unshift':
    case 'splice':
    case 'fill':
    case 'add':
    case 'delete':
    case 'clear':
    case 'reverse':
    case 'sort':
      return change(either(...args.map((arg) => ({ ...arg, things: arg.things.filter(({ code }) => !code) }))))
    case 'set':
      return change(either(second, state.read(first)))
    case 'pop':
    case 'shift':
      return state.get(change(OPAQUE), ANY)
    case 'forEach':
    case 'map':
      return state.listOf(each(), node)
    case 'flatMap': {
      const result = each()
      return state.listOf(either(result, state.get(result, ANY)), node)
    }
    case 'reduce': {
      let total = second
      return turns((item) => {
        total = walk.invoke(first, OPAQUE, [total, item, OPAQUE, self], node)
        return total
      })
    }
    case 'filter':
      return state.listOf({ ...select(), lacks: [] }, node)
    case 'find':
    case 'findLast':
      return select()
    case 'some':
    case 'every':
    case 'findIndex':
      return madeFrom(originsOf(select()))
    case 'at':
    case 'get':
      return either(items(), state.read(first))
    case 'values':
      return state.listOf(items(), node)
    case 'entries':
      return state.listOf(state.tupleOf([state.keysOf(self), items()], node), node)
    case 'hasOwnProperty':
      return state.read(state.get(self, keyOf(first)))
    case 'has':
    case 'keys':
    case 'includes':
    case 'indexOf':
      return state.read(self, ...args)
    case 'join':
      // A missing item is left out, which with no separator is a way to write an optional suffix.
      return first.constant?.is === '' ? state.read(self) : either(state.read(self), state.textOf(items(), node))
    case 'concat':
    case 'replace':
    case 'replaceAll':
      if (typeof self.constant?.is === 'string' || name !== 'concat') {
        return either(callUnseen(walk, self, name, call), ...texts())
      }
  }
  return callUnseen(walk, self, name, call)
}

/** Code that cannot be seen may keep what it is given, and call it. */
function callUnseen(walk: Walk, self: Value, name: string, { node, args }: Call): Value {
  const { state } = walk
  // As in `assert(team)` and `schema.parse(team)`, which throw if a field is missing.
  if (ASSERTS.test(name)) for (const arg of args) state.vouchFor(state.guardOn(arg))
  const given = state.escape(self, ...args)
  const results = args
    .filter(({ things }) => things.some(({ code }) => code))
    .map((callback) => state.under({ tested: [] }, () => walk.invoke(callback, OPAQUE, [given, given, given], node)))
  return either(given, state.escape(...results))
}

function assign({ state }: Walk, target: Value, sources: Value[], node: ES.Node): Value {
  for (const source of sources) {
    for (const member of target.members) state.write(member, source, node)
    for (const thing of target.things) {
      state.spread(thing, source)
      state.effects.push({ type: 'change', thing, key: ANY, node, calls: [...state.calls] })
    }
    if (target.members.length === 0 && target.things.length === 0) state.escape(source)
  }
  return target
}
