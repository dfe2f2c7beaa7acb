import type * as ES from 'estree'
import { origin } from '../positions.ts'
import { startOf, staticKey } from '../syntax.ts'
import { type Emitter, quote } from './emitter.ts'
import { expression } from './expressions.ts'
import { hasEffect, region } from './regions.ts'

type Link = ES.MemberExpression | ES.SimpleCallExpression

/**
 * Member reads and calls, with their `?.`. To `reach` is to read the object of an assignment; to `delete` is to remove
 * the last member instead of reading it.
 */
export function chain(e: Emitter, node: ES.Node, purpose?: 'reach' | 'delete'): string {
  const links: Link[] = []
  let base = node
  while (base.type === 'MemberExpression' || base.type === 'CallExpression') {
    links.unshift(base)
    base = base.type === 'MemberExpression' ? base.object : base.callee
  }
  const lastCall = links.findLastIndex((link) => link.type === 'CallExpression')
  const optionals: [temp: string, value: string, link: Link][] = []
  let value = base.type === 'Super' ? 'super' : expression(e, base)
  let self: string | undefined
  links.forEach((link, index) => {
    if (link.optional) {
      const temp = e.temp()
      optionals.push([temp, value, link])
      if (link.type === 'MemberExpression') e.saved.set(link.object, temp)
      value = temp
    }
    if (link.type === 'CallExpression') {
      value = link.callee.type === 'Super' ? superCall(e, link) : call(e, link, value, self)
      self = undefined
      return
    }
    if (links[index + 1]?.type === 'CallExpression') {
      self = value === 'super' ? 'this' : e.temp()
      if (value !== 'super') value = `${self}=${value}`
    }
    if (purpose === 'delete' && link === node)
      value = e.op(link.property, 'remove', value, keyOf(e, link), e.describe(link.object))
    else value = member(e, link, value, purpose === 'reach' && index > lastCall ? 'reach' : 'get')
  })
  return optionals.reduceRight((rest, [temp, tested, link]) => {
    const stopped = purpose === 'delete' ? 'true' : e.op(link, 'nothing', temp)
    const later = links.slice(links.indexOf(link))
    const skips = later.some((next) => next.type === 'CallExpression' || e.syntax.within(next.property).some(hasEffect))
    const code = `(${e.op(link, 'isAbsent', `${temp}=${tested}`, skips ? region(e, link) : undefined)}?${stopped}:${rest})`
    return skips ? e.op(link, 'merge', e.flow, code) : code
  }, value)
}

/** Reads the member that `node` names from `object`. */
export function member(
  e: Emitter,
  node: ES.MemberExpression,
  object: string,
  operation: 'get' | 'reach',
  key?: string,
): string {
  const { property } = node
  if (object === 'super') {
    return e.op(property, 'close', e.op(property, 'open'), `super[${e.raw(key ?? keyOf(e, node))}]`)
  }
  if (property.type !== 'PrivateIdentifier')
    return e.op(property, operation, object, key ?? keyOf(e, node), e.describe(node.object))
  const temp = e.temp()
  const read = e.op(property, 'close', temp, `${e.op(property, 'open', temp)}.#${property.name}`)
  return `(${e.prefix}o.isUnknown(${temp}=${object})?${temp}:${read})`
}

export function keyOf(e: Emitter, { computed, property }: ES.MemberExpression): string {
  return computed ? expression(e, property) : quote((property as ES.Identifier).name)
}

export function argumentsOf(e: Emitter, node: ES.CallExpression | ES.NewExpression): string {
  const items = node.arguments.map((arg) =>
    arg.type === 'SpreadElement'
      ? `...${e.op(arg, 'spread', expression(e, arg.argument), e.describe(arg.argument))}`
      : expression(e, arg),
  )
  const list = `[${items.join()}]`
  return node.arguments.some(({ type }) => type === 'SpreadElement') ? e.op(node, 'argumentList', list) : list
}

export function taggedTemplate(e: Emitter, { tag, quasi }: ES.TaggedTemplateExpression): string {
  const self = tag.type === 'MemberExpression' && tag.object.type !== 'Super' ? e.temp() : undefined
  const callee =
    tag.type === 'MemberExpression' && self !== undefined
      ? member(e, tag, `${self}=${expression(e, tag.object)}`, 'get')
      : expression(e, tag)
  const parts = quasi.quasis.map(({ value }) => value)
  const cooked = parts.map((part) => (part.cooked == null ? 'void 0' : quote(part.cooked)))
  const strings = `${e.prefix}m.strings(${startOf(quasi)},[${cooked.join()}],[${parts.map((part) => quote(part.raw)).join()}])`
  const args = [strings, ...quasi.expressions.map((part) => expression(e, part))]
  return e.op(tag, 'call', callee, self, `[${args.join()}]`, e.describe(tag))
}

function call(e: Emitter, node: ES.SimpleCallExpression, callee: string, self: string | undefined): string {
  const place = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee
  const key = node.callee.type === 'MemberExpression' ? staticKey(place, node.callee.computed) : undefined
  return e.op(
    place,
    'call',
    callee,
    self,
    argumentsOf(e, node),
    e.describe(node.callee),
    key === undefined ? undefined : quote(key),
  )
}

function superCall(e: Emitter, node: ES.SimpleCallExpression): string {
  const owner = [...e.syntax.ancestorsOf(node)].find((ancestor) => e.parents.has(ancestor)) as ES.Node
  const args = e.temp()
  return `(${args}=${argumentsOf(e, node)},${callParent(e, node, e.parents.get(owner) as string, args)})`
}

export function callParent(e: Emitter, node: ES.Node, parent: string, args: string): string {
  return e.op(
    node,
    'superCalled',
    parent,
    args,
    `${origin(startOf(node))}super(...${e.op(node, 'superArguments', parent, args)})`,
  )
}
