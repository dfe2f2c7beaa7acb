// Generated programs import this file twice: compiled, as `kit`, and as Node loads it, as `native`.

export let level = 0

export function raise() {
  level++
}

export function same(value) {
  return value
}

export function shout(text) {
  return `${text}!`
}

export function enlarge(box) {
  box.size = 'huge'
}

export function resize(box, size) {
  box.size = size
}

export function addAll(list, items) {
  list.push(...items.slice(0, 2))
}

export function when(wanted, run) {
  if (wanted) run()
}

export function insist(met) {
  if (!met) throw new Error('refused')
}

export function counter() {
  let count = 0
  return () => count++
}

export function add(composite, key, size) {
  composite.resources[key]('example.org/v1', 'Thing').spec = { forProvider: { size } }
}

export function isHighlyAvailable(resource) {
  return resource.status.atProvider.ha === true
}

export class Policy {
  #allowed = []

  allow(action) {
    this.#allowed.push(action)
  }

  toJSON() {
    return this.#allowed.join()
  }
}
