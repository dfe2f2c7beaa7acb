import { contentsLabel, keysLabel, plain, shapeLabel } from '../contents.ts'
import { itemsOf, iterableOf } from '../iterate.ts'
import { Label } from '../label.ts'
import { asData, copyShape, objectOf, trackedMembers } from '../literals.ts'
import { addCandidates, doubtCandidates, doubtOverrides } from '../marks.ts'
import { callNative } from '../native.ts'
import { answer, has } from '../operators.ts'
import { get, newKeyLabel, toKey } from '../read.ts'
import { listOf, remember } from '../slots.ts'
import { derived, Handle, isObject, isUnknown, labelOf, marked, opaque, raw } from '../tracked.ts'
import { materialize, remove, set } from '../write.ts'
import { apply, type Model, modelMethods, models } from './registry.ts'

const DESCRIPTOR = ['value', 'get', 'set', 'writable', 'enumerable', 'configurable']

export function modelObjects(global: typeof globalThis): void {
  modelMethods(global.Object, 'keys values entries', list)
  modelMethods(global.Object, 'assign', assign)
  modelMethods(global.Object, 'fromEntries', fromEntries)
  modelMethods(global.Object, 'hasOwn', (t, _self, [target, key]) => has(t, key, target, true))
  modelMethods(global.Object, 'is', (t, _self, [a, b]) => answer(t, Object.is(raw(a), raw(b)), a, b))
  modelMethods(global.Object.prototype, 'hasOwnProperty', (t, self, [key]) => has(t, key, self, true))
  modelMethods(global.Object.prototype, 'toString', (t, self, _args, native) =>
    answer(t, apply(native, raw(self), []), self),
  )
  modelMethods(global.Object, 'create getPrototypeOf isFrozen isSealed isExtensible getOwnPropertySymbols', shallow)
  modelMethods(global.Object, 'freeze seal preventExtensions setPrototypeOf defineProperty defineProperties', change)
  modelMethods(global.Reflect, 'preventExtensions setPrototypeOf defineProperty', change)
  modelMethods(global.Reflect, 'has', (t, _self, [target, key]) => has(t, key, target))
  modelMethods(
    global.Reflect,
    'get',
    withoutReceiver(2, (t, _self, [target, key]) => get(t, target, key)),
  )
  modelMethods(
    global.Reflect,
    'set',
    withoutReceiver(3, (t, _self, [target, key, value]) => succeeds(() => set(t, target, key, value), target)),
  )
  modelMethods(global.Reflect, 'deleteProperty', (t, _self, [target, key]) =>
    succeeds(() => remove(t, target, key), target),
  )
  models.set(global.Boolean, (t, _self, [value]) => answer(t, !!raw(value), value))
  modelMethods(global.JSON, 'parse', (t, self, args, native) => {
    t.hint(args[0], 'json')
    return callNative(t, native, self, args)
  })
}

function withoutReceiver(count: number, model: Model): Model {
  return (t, self, args, native) =>
    args.length > count ? callNative(t, native, self, args) : model(t, self, args, native)
}

/** Reflect answers `false` where the operator would throw for a frozen object. */
function succeeds(change: () => unknown, target: unknown): boolean {
  try {
    change()
    return true
  } catch (error) {
    if (error instanceof TypeError && isObject(raw(target))) return false
    throw error
  }
}

const list: Model = (t, self, [input], native) => {
  const container = plain(t, input)
  t.hint(container, 'map')
  if (isUnknown(container)) return derived(container)
  if (raw(container) == null) {
    return container instanceof Handle ? listOf(t, [], container.label) : callNative(t, native, self, [container])
  }
  const value = raw(container) as object
  const shape = keysLabel(t, container)
  const ofKey = shape.softened()
  if (native.name === 'keys')
    return listOf(
      t,
      Object.keys(value).map((key) => marked(key, ofKey)),
      shape,
    )
  const members = trackedMembers(t, container)
  if (native.name === 'values')
    return listOf(
      t,
      members.map(([, member]) => member),
      shape,
    )
  return listOf(
    t,
    members.map(([key, member]) => listOf(t, [marked(key, ofKey), member])),
    shape,
  )
}

const assign: Model = (t, _self, [target, ...sources]) => {
  for (const source of sources.map((input) => plain(t, input))) {
    t.hint(source, 'map')
    const shape = keysLabel(t, source)
    if (shape !== Label.NONE)
      doubtCandidates(t, t.uncovered(target instanceof Handle ? target.writeLabel : labelOf(target).softened()))
    if (shape !== Label.NONE && !isUnknown(target)) {
      const container = target instanceof Handle ? materialize(t, target, false) : raw(target)
      if (isObject(container)) {
        doubtOverrides(t, container, shape)
        copyShape(t, source, container)
      }
    }
    if (isUnknown(source) || raw(source) == null) continue
    const shadow = t.shadowOf(raw(target))
    const isOutput = target instanceof Handle || shadow?.tree !== undefined
    for (const [key, member] of trackedMembers(t, source)) set(t, target, key, isOutput ? asData(member) : member)
    for (const key of Object.getOwnPropertySymbols(raw(source))) {
      if (Object.prototype.propertyIsEnumerable.call(raw(source), key)) set(t, target, key, get(t, source, key))
    }
  }
  return target
}

const fromEntries: Model = (t, _self, [input]) => {
  const source = iterableOf(t, input)
  if (isUnknown(source)) return derived(source)
  const entries = [...itemsOf(t, source)].map((entry) => [get(t, entry, 0), get(t, entry, 1)] as const)
  const result = objectOf(
    t,
    entries.map(([key, member]) => [isUnknown(key) ? Symbol('unknown key') : toKey(key), member]),
  )
  t.reshape(
    result,
    entries.reduce((shape, [key]) => shape.join(newKeyLabel(t, key)), shapeLabel(t, source)),
  )
  return result
}

/** Looks at an object, and not at what is in it. */
const shallow: Model = (t, self, args, native) => {
  const label = args.reduce<Label>((all, arg) => all.join(labelOf(arg)), Label.NONE)
  addCandidates(t, label, args)
  return args.some(isUnknown) ? opaque(label) : marked(apply(native, raw(self), args.map(raw)), label)
}

const change: Model = (t, self, args, native) => {
  const [target, key, descriptor] = args
  t.realm.touch(raw(target))
  doubtCandidates(t, t.uncovered(labelOf(target).softened()))
  if (isUnknown(target) || !isObject(raw(target))) return shallow(t, self, args, native)
  const changed = raw(target) as object
  t.reshape(changed, native.name === 'defineProperties' ? contentsLabel(t, key) : labelOf(key))
  if (isUnknown(key) || isUnknown(descriptor)) {
    t.reshape(changed, labelOf(descriptor))
    return target
  }
  if (native.name !== 'defineProperty') {
    const result = apply(native, raw(self), args.map(raw))
    return result === changed ? target : result
  }
  // Under a guess, even the flags of a descriptor are stored as tracked values.
  const given = Object(raw(descriptor)) as Record<string, unknown>
  const parts = DESCRIPTOR.filter((name) => name in given)
  const plainDescriptor = Object.fromEntries(
    parts.map((name) => [name, name === 'value' ? given[name] : raw(given[name])]),
  )
  const result = apply(native, raw(self), [changed, raw(key), plainDescriptor])
  if ('value' in plainDescriptor) remember(t, t.shadows.get(changed), changed, toKey(key), get(t, descriptor, 'value'))
  return result === changed ? target : result
}
