// A template's pipelines as expressions.
import { type Command, fromBytes, type Operand, type Pipeline } from '@crossweave/go-text'
import { literal, typed, typeOf, UNDEFINED } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import type { Includer } from '../functions/call.ts'
import { callFunction } from '../functions/index.ts'
import { refuse } from '../refusal.ts'
import { readKey, required } from './read.ts'
import type { Scope } from './scope.ts'
import { beforeEmptyFallback } from './shapes.ts'
import { COUNT, FLOAT, NIL, TIME } from './types.ts'
import type { Value } from './value.ts'

/** The value of a pipeline, before it is given to any variable. */
export function evaluate(pipeline: Pipeline, scope: Scope, include: Includer): Value {
  const operand = (node: Operand): Value => command([node], [])

  const command = ([head, ...operands]: Command, piped: Value[]): Value => {
    scope.conversion.spend()
    if (head.kind === 'function') {
      const args = [...operands.map(operand), ...piped]
      return callFunction({ name: head.name, args, operands, pipeline, scope, include })
    }
    if (operands.length + piped.length > 0) {
      refuse(head.kind === 'field' ? `The method ${head.name} cannot be converted` : 'Only a function takes arguments')
    }
    switch (head.kind) {
      case 'constant':
        return constant(head.value)
      case 'nil':
        return typed(UNDEFINED, NIL)
      case 'dot':
        return narrowed(scope.dot, scope)
      case 'variable':
        return narrowed(scope.variable(head.name).value, scope)
      case 'field':
        return readField(operand(head.of), fromBytes(head.name), scope)
      case 'pipeline':
        if (head.variables.length > 0) refuse('a variable that is set inside parentheses cannot be converted')
        return evaluate(head, scope, include)
    }
  }
  return pipeline.commands.reduce<Value[]>((piped, each) => [command(each, piped)], [])[0] as Value
}

function readField(container: Value, key: string, scope: Scope): Value {
  if (container.kind !== 'view' && typeOf(container) === TIME) refuse(`the method ${key} of a time cannot be converted`)
  const value = readKey(container, literal(key), scope)
  return scope.conversion.input.isStrict && value.kind !== 'view' ? required(value) : value
}

function narrowed(value: Value, scope: Scope): Value {
  if (value.kind === 'view') return value
  const given = beforeEmptyFallback(value)
  return scope.narrowed(given && scope.isTrue(given) ? given : value)
}

function constant(value: string | boolean | bigint | number): Expression {
  if (typeof value === 'string') return literal(fromBytes(value))
  if (typeof value === 'boolean') return literal(value)
  if (typeof value === 'number') return typed(literal(value), FLOAT)
  if (!Number.isSafeInteger(Number(value))) refuse('a whole number beyond 2^53 cannot be converted')
  return value >= 0 ? typed(literal(Number(value)), COUNT) : literal(Number(value))
}
