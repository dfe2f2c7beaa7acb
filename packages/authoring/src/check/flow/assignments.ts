// Reading and writing variables, fields and patterns.
import type * as ES from 'estree'
import { fieldOf } from './state.ts'
import { ANY, either, type Frame, keyOf, type Member, OPAQUE, thingValue, type Value } from './values.ts'
import type { Walk } from './walk.ts'

export function readVariable({ program }: Walk, node: ES.Identifier, frame: Frame): Value {
  const variable = program.variableOf(node)
  const imported = variable?.defs[0]?.type === 'ImportBinding' ? (variable.defs[0].node as ES.Node) : undefined
  const name = imported?.type === 'ImportSpecifier' && 'name' in imported.imported ? imported.imported.name : node.name
  // A variable that the walk never saw declared belongs to an npm package.
  return slotOf(variable, frame)?.value ?? { ...OPAQUE, global: name }
}

export function readField(walk: Walk, holder: Value, key: string, node: ES.Node): Value {
  const getter = accessorOf(holder, `get ${key}`)
  return getter ? walk.invoke(getter, holder, [], node) : walk.state.get(holder, key)
}

/** The name of a field, as a value. */
export function nameOf(walk: Walk, key: ES.Node, isComputed: boolean, frame: Frame): Value {
  if (key.type === 'PrivateIdentifier') return { ...OPAQUE, constant: { is: `#${key.name}` } }
  if (key.type === 'Identifier' && !isComputed) return { ...OPAQUE, constant: { is: key.name } }
  return walk.evaluate(key, frame)
}

/** Gives a value to a variable, a field or a pattern of them, and gives what is then there. */
export function bind(walk: Walk, target: ES.Node, value: Value, frame: Frame, declares = true, node = target): Value {
  const { state, program } = walk
  const part = (inner: ES.Node, each: Value) => bind(walk, inner, state.narrow(each), frame, declares)
  switch (target.type) {
    case 'Identifier': {
      const variable = program.variableOf(target)
      const slot = declares ? undefined : slotOf(variable, frame)
      if (slot) slot.value = state.replace(slot.value, value, slot.guard)
      else if (variable) frame.variables.set(variable, { value, guard: state.guards.at(-1) })
      return value
    }
    case 'MemberExpression':
      return writeField(walk, target, value, frame, node)
    case 'AssignmentPattern': {
      if (value.constant)
        return part(target.left, value.constant.is === undefined ? walk.evaluate(target.right, frame) : value)
      const fallback = state.under(state.guardOn(value), () => walk.evaluate(target.right, frame))
      return part(target.left, either({ ...value, lacks: [] }, fallback))
    }
    case 'ObjectPattern':
      for (const property of target.properties) {
        if (property.type === 'RestElement') {
          const rest = state.create()
          state.spread(rest, value)
          part(property.argument, thingValue(rest))
        } else {
          const key = keyOf(nameOf(walk, property.key, property.computed, frame))
          part(property.value, readField(walk, value, key, property))
        }
      }
      return value
    case 'ArrayPattern':
      for (const [index, element] of target.elements.entries()) {
        if (element?.type === 'RestElement') part(element.argument, state.listOf(state.get(value, ANY), element))
        else if (element) part(element, state.get(value, String(index)))
      }
      return value
    default:
      return value
  }
}

/** Notes that a resource is started afresh. */
export function start({ state, program }: Walk, key: string, node: ES.Node, subject: ES.Node | undefined): void {
  const isParameter = (each: ES.Node | undefined) => each && program.variableOf(each)?.defs[0]?.type === 'Parameter'
  let spelling = node
  let isPassedOn = isParameter(subject?.type === 'MemberExpression' ? subject.property : subject)
  for (const call of state.calls.toReversed()) {
    // A callback gets its key from a list, and not from the call that it is given to.
    if (!isPassedOn || call.type !== 'CallExpression' || call.arguments.some((each) => 'params' in each)) break
    spelling = call
    isPassedOn = call.arguments.every((each) => each.type !== 'TemplateLiteral') && isParameter(call.arguments[0])
  }
  state.effects.push({ type: 'start', key, node, subject, spelling, guards: [...state.guards] })
}

/** The key of the resource that a member is, if it is one. */
export function resourceKeyOf([root, key, ...rest]: Member): string | undefined {
  return root === 'resources' && rest.length === 0 ? key : undefined
}

function writeField(walk: Walk, target: ES.MemberExpression, value: Value, frame: Frame, node: ES.Node): Value {
  const { state } = walk
  const holder = walk.evaluate(target.object, frame)
  const name = nameOf(walk, target.property, target.computed, frame)
  const key = keyOf(name)
  const setter = accessorOf(holder, `set ${key}`)
  if (setter) {
    walk.invoke(setter, holder, [value], node)
    return value
  }
  const keyed = name.constant ? value : either(value, state.textOf(name, target.property))
  const whole = holder.members.map((member) => resourceKeyOf(key === 'desired' ? member : [...member, key]))
  for (const resource of whole.filter((each) => each !== undefined)) {
    const subject = key === 'desired' ? target.object : target.computed ? target.property : undefined
    if (value.constant || isMadeFrom(walk, value, resource)) state.effects.push({ type: 'remove', key: resource })
    else start(walk, whole.length === 1 ? resource : ANY, node, subject)
  }
  const { length } = state.effects
  state.set(holder, key, keyed, node)
  // What an assignment to the response gives is the copy, and can be written through.
  return state.effects[length]?.type === 'write' ? state.get(holder, key) : value
}

/** As in `db.desired = { ...db.desired, spec }`, which drops nothing by mistake. */
function isMadeFrom({ state }: Walk, value: Value, key: string): boolean {
  return state.read(value).origins.some((origin) => {
    if (origin.type !== 'read') return false
    const [root, from, part = 'desired'] = origin.member
    return root === 'resources' && from === key && (key !== ANY || part === 'desired')
  })
}

function accessorOf({ things }: Value, name: string): Value | undefined {
  return things.map((thing) => fieldOf(thing, name)?.value).find(Boolean)
}

function slotOf(variable: ReturnType<Walk['program']['variableOf']>, frame: Frame | undefined) {
  for (let each = frame; variable && each; each = each.parent) {
    const slot = each.variables.get(variable)
    if (slot) return slot
  }
  return undefined
}
