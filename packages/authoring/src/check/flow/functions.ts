// The script's own functions and classes.
import type * as ES from 'estree'
import { bind, nameOf } from './assignments.ts'
import { constant, either, type Frame, keyOf, OPAQUE, type Thing, thingValue, type Value } from './values.ts'
import type { Walk } from './walk.ts'

export function newFrame(parent: Frame | undefined, self: Value, home = parent?.home): Frame {
  return { parent, self, home, variables: new Map(), returned: [], jumps: [] }
}

export function invoke(walk: Walk, callee: Value, self: Value, args: Value[], node: ES.Node): Value {
  const { state } = walk
  const codes = callee.things.flatMap(({ code }) => code ?? [])
  // A call that is under way twice already is a recursion, and would never end.
  if (codes.length === 0 || state.calls.filter((each) => each === node).length > 1) return state.escape(...args)
  state.calls.push(node)
  const results = codes.map(({ node: code, frame, self: bound = self }) => {
    if (!('params' in code)) return OPAQUE
    const inner = newFrame(frame, code.type === 'ArrowFunctionExpression' ? frame.self : bound)
    return state.under(codes.length > 1 ? { tested: [] } : undefined, () => run(walk, code, inner, args))
  })
  state.calls.pop()
  return either(...results)
}

export function defineClass(walk: Walk, node: ES.Class, outer: Frame): Value {
  const { state } = walk
  const [parent] = walk.evaluate(node.superClass, outer).things
  const prototype = state.create({ parent: parent?.prototype })
  const type = state.create({ parent, prototype })
  const frame = newFrame(outer, thingValue(type), type)
  type.code = { node, frame }
  if ('id' in node && node.id) bind(walk, node.id as ES.Node, frame.self, frame)
  for (const member of node.body.body) {
    if (member.type === 'StaticBlock') walk.execute(member, frame)
    else if (member.static) define(walk, type, member, frame)
    else if (member.type === 'MethodDefinition') define(walk, prototype, member, frame)
  }
  return frame.self
}

/** Runs the field initialisers and the constructors of a class and its bases. */
export function construct(walk: Walk, type: Thing | undefined, self: Value, args: Value[], node: ES.Node): void {
  if (!type?.code || !type.prototype) {
    walk.state.escape(...args)
    return
  }
  const own = type.prototype.fields.get('constructor')?.value
  if (!own) construct(walk, type.parent, self, args, node)
  if (!own || !(type.code.node as ES.Class).superClass) initialise(walk, type, self)
  if (own) walk.invoke(own, self, args, node)
}

export function initialise(walk: Walk, { code }: Thing, self: Value): void {
  if (!code || 'params' in code.node) return
  const frame = newFrame(code.frame, self)
  for (const member of code.node.body.body) {
    if (member.type !== 'PropertyDefinition' || member.static) continue
    for (const thing of self.things) define(walk, thing, member, frame)
  }
}

/** Adds a field, method or accessor of a class or an object literal. */
export function define(
  walk: Walk,
  thing: Thing,
  node: ES.Property | ES.MethodDefinition | ES.PropertyDefinition,
  frame: Frame,
): void {
  const name = nameOf(walk, node.key, node.computed, frame)
  const prefix = 'kind' in node && (node.kind === 'get' || node.kind === 'set') ? `${node.kind} ` : ''
  const value = node.value ? walk.evaluate(node.value, frame) : constant(undefined)
  const others = name.constant ? [] : [walk.state.textOf(name, node.key), thing.fields.get(keyOf(name))?.value ?? value]
  thing.fields.set(prefix + keyOf(name), { value: either(value, ...others), node })
}

function run(walk: Walk, code: ES.Function, frame: Frame, args: Value[]): Value {
  const { state } = walk
  for (const [index, param] of code.params.entries()) {
    if (param.type === 'RestElement') bind(walk, param.argument, state.tupleOf(args.slice(index), param), frame)
    else bind(walk, param, args[index] ?? constant(undefined), frame)
  }
  if (code.body.type !== 'BlockStatement') return walk.evaluate(code.body, frame)
  if (!walk.execute(code.body, frame) && !code.generator) frame.returned.push(constant(undefined))
  const result = either(...frame.returned)
  return code.generator ? state.listOf(result, code as ES.Node) : result
}
