// Finds out whom a call calls: the script's own code, the composite, or the language.
import type * as ES from 'estree'
import { nameOf, readField, resourceKeyOf, start } from './assignments.ts'
import { type Call, callGlobal, callMethod } from './built-ins.ts'
import { construct, initialise } from './functions.ts'
import { fieldOf } from './state.ts'
import { ANY, either, type Frame, keyOf, memberValue, OPAQUE, thingValue, type Value } from './values.ts'
import type { Walk } from './walk.ts'

/** How many parameters a spread argument is taken to fill. */
const SPREAD_LENGTH = 6

export function evaluateCall(walk: Walk, node: ES.CallExpression | ES.NewExpression, frame: Frame): Value {
  const { state } = walk
  const { self, name, callee } = calleeOf(walk, node.callee, frame)
  const args = node.arguments.flatMap((each) => {
    const value = walk.evaluate(each, frame)
    if (each.type !== 'SpreadElement') return value
    return Array<Value>(SPREAD_LENGTH).fill({ ...value, constant: undefined, lacks: [] })
  })
  const call: Call = { node, args }

  if (node.callee.type === 'Super') {
    construct(walk, frame.home?.parent, frame.self, args, node)
    if (frame.home) initialise(walk, frame.home, frame.self)
    return OPAQUE
  }
  const [type] = callee.things
  if (node.type === 'NewExpression' && type?.prototype) {
    const instance = thingValue(state.create({ parent: type.prototype }))
    construct(walk, type, instance, args, node)
    return instance
  }
  if (hasCode(callee)) return walk.invoke(callee, self, args, node)
  if (hasCode(self) && name === 'call') return walk.invoke(self, args[0] ?? OPAQUE, args.slice(1), node)
  if (hasCode(self) && name === 'bind' && args.length === 1) return bound(walk, self, args[0] ?? OPAQUE)
  if (callee.global !== undefined) return callGlobal(walk, callee.global, call)
  return callComposite(walk, callee, call) ?? callMethod(walk, self, name, call)
}

function calleeOf(walk: Walk, node: ES.Node, frame: Frame): { self: Value; name: string; callee: Value } {
  if (node.type !== 'MemberExpression') return { self: OPAQUE, name: ANY, callee: walk.evaluate(node, frame) }
  const key = nameOf(walk, node.property, node.computed, frame)
  const name = keyOf(key)
  if (node.object.type === 'Super') {
    return { self: frame.self, name, callee: fieldOf(frame.home?.parent?.prototype, name)?.value ?? OPAQUE }
  }
  const self = walk.evaluate(node.object, frame)
  // A list's methods are not among its items, and looking one up reads none of them.
  const isBuiltIn = (thing: Value['things'][number]) =>
    name !== ANY && name in Array.prototype && !fieldOf(thing, name) && !thing.isComposite
  const callee = readField(walk, { ...self, things: self.things.filter((thing) => !isBuiltIn(thing)) }, name, node)
  return { self, name, callee: key.constant ? callee : either(callee, walk.state.textOf(key, node.property)) }
}

function callComposite(walk: Walk, callee: Value, { node, args }: Call): Value | undefined {
  const { state } = walk
  const [member = [], another] = callee.members
  const [root] = member
  const isByKey = root === 'resource' && member.length === 1
  const key = isByKey ? keyOf(args[0] ?? OPAQUE) : resourceKeyOf(member)
  if (key !== undefined) {
    const resource = another || (!isByKey && callee.origins.length > 0) ? ANY : key
    const [first] = node.arguments
    start(walk, resource, node, isByKey ? (first?.type === 'SpreadElement' ? undefined : first) : node.callee)
    // The key and the name reach the response, though no field is written yet.
    state.write(['resources', resource, 'name'], state.read({ ...callee, members: [] }, ...args), node)
    return memberValue('resources', resource)
  }
  if (root === 'logger') return state.read(...args)
  const isLookup = (root === 'requireds' && member.length === 2) || root === 'resolve' || root === 'resolveAll'
  const isReport = (root === 'conditions' || root === 'events' || root === 'results') && member.length === 2
  if (!isLookup && !isReport) return undefined
  if (member.at(-1) === 'fatal') for (const guard of state.guards) state.vouchFor(guard)
  const target = isLookup ? ['requireds', member[1] ?? ANY] : member
  state.write(target, state.read(...args), node)
  return memberValue(...target)
}

/** A method that keeps its object, as `this.add.bind(this)` does. */
function bound({ state }: Walk, method: Value, self: Value): Value {
  const things = method.things.map(({ code }) => state.create({ code: code && { ...code, self } }))
  return { ...OPAQUE, things }
}

function hasCode({ things }: Value): boolean {
  return things.some(({ code }) => code)
}
