// A field that is random, or holds the time, changes on every pass of a template. A script keeps the value that is live.

import { binary, call, conditional, helper, object, path, property, UNDEFINED } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { rewrite } from '../../code/walk.ts'
import { refuse } from '../refusal.ts'
import { isVolatile, volatileParts } from '../values/live.ts'
import { argumentsOf, pathOf, sprig } from '../values/shapes.ts'
import type { Site } from '../yaml/site.ts'

const SALTED = /^Sprig\.(?:bcrypt|htpasswd|encryptAES)$/
const ADVICE = 'Read it back from the observed resource, or use this.generate after converting the rest'

/** The volatile variables that a field has used. Two fields that each kept their own value could come to differ. */
const USED = new WeakSet<Expression>()

export function steadied(value: Expression, resource: Expression, field: readonly string[], site: Site): Expression {
  if (!isVolatile(value)) return value
  const { comments } = value
  if (value.kind === 'conditional' && !isVolatile(value.test)) {
    const [yes, no] = [value.whenTrue, value.whenFalse].map((arm) => steadied(arm, resource, field, site))
    return { ...conditional(value.test, yes as Expression, no as Expression), comments }
  }
  if (value.kind === 'object') {
    const members = value.members.map((member) => {
      if (!isVolatile(member)) return member
      if (member.kind === 'spread') return { ...member, value: steadied(member.value, resource, field, site) }
      if (typeof member.key === 'object') refuse(`a random value under a computed key cannot be kept. ${ADVICE}`)
      return property(member.key, steadied(member.value, resource, [...field, String(member.key)], site))
    })
    return { ...object(members), comments }
  }
  const where = field.join('.')
  const parts = volatileParts(value)
  if (value.type?.schema.type === 'array' || value.type?.schema.type === 'object') {
    refuse(`${where} holds a random value or the time inside a list or a loop, where it cannot be kept. ${ADVICE}`)
  }
  // A Secret's `stringData` comes back as `data`.
  const at = field.indexOf('stringData')
  const stored = path(resource, 'observed', ...(at < 0 ? field : field.with(at, 'data')))
  const known = call(helper('known'), [stored])
  const decoded = call(helper('Base64', 'decode'), [stored])
  const [hash, ...others] = parts.filter((part) => part.kind === 'call' && SALTED.test(pathOf(part.callee) ?? ''))
  if (hash) {
    const isEncoded = argumentsOf(value, 'Base64.encode')?.[0] === hash
    const isWhole = isEncoded || (argumentsOf(value, 'unquoted')?.[0] ?? value) === hash
    if (
      !isWhole ||
      parts.length > 1 ||
      others.length > 0 ||
      hash.kind !== 'call' ||
      pathOf(hash.callee) === 'Sprig.encryptAES'
    ) {
      refuse(`${where} is salted anew on every pass, and to keep it would hide a change of what it is made from`)
    }
    const live = isEncoded || at >= 0 ? conditional(known, decoded, UNDEFINED) : known
    return rewrite(value, (node) => (node === hash ? sprig('keepHash', [live, ...hash.args], hash.type) : undefined))
  }
  for (const part of parts.filter(({ kind }) => kind === 'name')) {
    if (USED.has(part)) refuse(`${where} shares a random value or the time with another field. ${ADVICE}`)
    USED.add(part)
  }
  site.conversion.note(
    `${where} changed on every pass. The script makes it once, and then keeps the value that is live`,
    site.document.line,
  )
  const kept = at < 0 ? binary(known, '??', value) : conditional(known, decoded, value)
  return { ...kept, comments }
}
