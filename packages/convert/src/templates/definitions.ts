// `define`, `template` and `include`.
import { type Node, toBytes } from '@crossweave/go-text'
import { call, name, path, run, THIS, typed, typeOf } from '../code/build.ts'
import type { Names } from '../code/names.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { ANY, mayBeNullish, STRING } from '../code/types.ts'
import type { Conversion } from './conversion.ts'
import { type Part, statementsOf } from './parts.ts'
import { code, type Invocation, type Piece } from './pieces.ts'
import { refuse } from './refusal.ts'
import { textOfPieces } from './text.ts'
import { inherit } from './values/live.ts'
import { Scope } from './values/scope.ts'
import { pathOf, some } from './values/shapes.ts'
import { narrowText } from './values/text.ts'
import { kindOf, LOOSE } from './values/types.ts'
import { codeOf, type Value, view } from './values/value.ts'
import { hold, recordOf } from './variables.ts'

/** What a call costs besides its body, for the names and the method that it makes. */
const CALL_STEPS = 50

type Translate = (nodes: readonly Node[], scope: Scope) => Piece[]

/** What a definition writes. Its body is converted for each call, as the types and the indentation differ. */
export function invoke(definition: string, dot: Value, scope: Scope, translate: Translate): Value {
  const { conversion } = scope
  const nodes =
    conversion.template.definitions.get(toBytes(definition)) ?? refuse(`no template is named "${definition}"`)
  if (conversion.lessons.recursive.has(definition)) return invokeRecursive(definition, nodes, dot, scope, translate)
  if (conversion.calls.includes(definition)) {
    conversion.lessons.recursive.add(definition)
    conversion.isStale = true
    refuse(`the template "${definition}" calls itself`)
  }
  const bodyIn = (inner: Scope) => {
    conversion.spend(CALL_STEPS)
    conversion.calls.push(definition)
    const body = translate(nodes, inner)
    conversion.calls.pop()
    return body
  }
  const asMethod = (): Piece[] => {
    const names = conversion.step.names.child()
    const head: Invocation = { kind: 'call', name: definition, parameters: [] }
    const body = bodyIn(new Scope(conversion, names, passed(dot, ['input'], head, names)))
    return [{ kind: 'block', head, body, otherwise: [], names: [names, names], line: scope.line }]
  }
  const inPlace = (): Piece[] => {
    const [held, before] = hold(dot, ['input'], scope)
    return [...before.map(code), ...bodyIn(new Scope(conversion, scope.names, held))]
  }
  return view({
    pieces: conversion.lessons.inlinesDefinitions ? inPlace : asMethod,
    code: () => textOfPieces(asMethod(), { conversion, names: scope.names, wish: definition }, []),
  })
}

/** The dot as the method sees it. Each field of a `dict` is a parameter, and the request needs none. */
function passed(value: Value, wishes: string[], head: Invocation, names: Names): Value {
  if (value.kind === 'view' && value.fields) {
    return recordOf(value, new Map([...value.fields].map(([key, each]) => [key, passed(each, [key], head, names)])))
  }
  const isLocal = (node: Expression) => node.kind === 'name' && !node.from && node.name !== 'this'
  if (value.kind === 'view' && !value.pieces && !some(value.operands, isLocal)) return value
  const argument = codeOf(value)
  const own = pathOf(argument)?.match(/\w+$/)?.[0] ?? ''
  const pattern = names.variable(...(wishes[0] === 'input' ? [own, ...wishes] : wishes))
  const isText = kindOf(argument) === 'string' && !mayBeNullish(typeOf(argument))
  head.parameters.push({ pattern, argument, annotation: isText ? 'string' : LOOSE })
  const parameter = name(pattern, narrowText(argument))
  inherit(parameter, argument)
  return parameter
}

/** One that calls itself has one method for any data, which gives text. */
function invokeRecursive(
  definition: string,
  nodes: readonly Node[],
  dot: Value,
  scope: Scope,
  translate: Translate,
): Value {
  const { conversion } = scope
  const isSilent = writesNothing(nodes, conversion, new Set([definition]))
  let method = conversion.recursive.get(definition)
  if (method === undefined) {
    method = conversion.methodNames.method(definition)
    conversion.recursive.set(definition, method)
    const names = conversion.step.names.child()
    const pattern = names.variable('input')
    const pieces = translate(nodes, new Scope(conversion, names, name(pattern, ANY)))
    const before: Part[] = []
    const text = isSilent ? undefined : textOfPieces(pieces, { conversion, names, wish: 'text' }, before)
    const result: Statement[] = text ? [{ kind: 'return', value: text }] : []
    const body = [...statementsOf(text ? before : withoutText(pieces), conversion), ...result]
    const parameters = [{ pattern, annotation: LOOSE }]
    conversion.methods.push({ kind: 'function', name: method, parameters, returns: text ? 'string' : 'void', body })
  }
  const called = call(path(THIS, method), [codeOf(dot)], STRING)
  return isSilent ? view({ pieces: () => [code(run(called))], code: () => typed(called, ANY) }) : called
}

function withoutText(pieces: readonly Piece[]): Part[] {
  return pieces.flatMap((piece): Part[] => {
    if (piece.kind === 'text' || piece.kind === 'output') return []
    return [
      piece.kind === 'block'
        ? { ...piece, body: withoutText(piece.body), otherwise: withoutText(piece.otherwise) }
        : piece,
    ]
  })
}

function writesNothing(nodes: readonly Node[], conversion: Conversion, seen: Set<string>): boolean {
  return nodes.every((node) => {
    if (node.kind === 'text') return node.bytes === ''
    if (node.kind === 'action') return node.pipeline.variables.length > 0
    if ('body' in node) return writesNothing([...node.body, ...node.otherwise], conversion, seen)
    if (node.kind !== 'template' || seen.has(node.name)) return true
    return writesNothing(conversion.template.definitions.get(node.name) ?? [], conversion, seen.add(node.name))
  })
}
