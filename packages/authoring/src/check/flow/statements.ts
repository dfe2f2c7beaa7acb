import type * as ES from 'estree'
import { bind } from './assignments.ts'
import { constant, either, type Frame, type Guard, type Jump, OPAQUE, type Value } from './values.ts'
import type { Walk } from './walk.ts'

type Arm = () => Jump | undefined

export function execute(walk: Walk, node: ES.Node, frame: Frame): Jump | undefined {
  const { state } = walk
  const arm = (body: ES.Node | null | undefined) => () => (body ? walk.execute(body, frame) : undefined)
  const jump = (kind: Jump) => frame.jumps[frame.jumps.push(kind) - 1]
  switch (node.type) {
    case 'ExpressionStatement':
      frame.discarded = node.expression
      walk.evaluate(node.expression, frame)
      return undefined
    case 'BlockStatement':
    case 'StaticBlock':
      return executeAll(walk, node.body, frame)
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        bind(walk, id, init ? walk.evaluate(init, frame) : constant(undefined), frame)
      }
      return undefined
    case 'ClassDeclaration':
      if (node.id) bind(walk, node.id, walk.evaluate(node, frame), frame)
      return undefined
    case 'ReturnStatement':
      frame.returned.push(node.argument ? walk.evaluate(node.argument, frame) : constant(undefined))
      return jump('return')
    case 'ThrowStatement':
      state.escape(walk.evaluate(node.argument, frame))
      for (const guard of state.guards) state.vouchFor(guard)
      return jump('throw')
    case 'BreakStatement':
      return jump('break')
    case 'ContinueStatement':
      return jump('continue')
    case 'LabeledStatement':
      return landing(frame, ['break'], arm(node.body))
    case 'IfStatement': {
      const test = walk.evaluate(node.test, frame)
      if (test.constant) return arm(test.constant.is ? node.consequent : node.alternate)()
      return branch(walk, frame, test, [arm(node.consequent), arm(node.alternate)])
    }
    case 'SwitchStatement': {
      const tests = [node.discriminant, ...node.cases.map(({ test }) => test)].map((each) => walk.evaluate(each, frame))
      const arms = node.cases.map(({ consequent }) => () => {
        return landing(frame, ['break'], () => executeAll(walk, consequent, frame))
      })
      return branch(walk, frame, either(...tests), [...arms, arm(undefined)])
    }
    case 'TryStatement': {
      const { block, handler } = node
      const ending = handler ? branch(walk, frame, OPAQUE, [arm(block), arm(handler.body)]) : arm(block)()
      return arm(node.finalizer)() ?? ending
    }
    case 'ForOfStatement':
    case 'ForInStatement': {
      const { left, right } = node
      const list = walk.evaluate(right, frame)
      const item = node.type === 'ForOfStatement' ? state.itemsOf(list, right) : state.keysOf(list)
      const target = left.type === 'VariableDeclaration' ? left.declarations[0]?.id : left
      return loop(walk, frame, list, () => {
        if (target) bind(walk, target, state.inTurn(item), frame, left.type === 'VariableDeclaration')
        return walk.execute(node.body, frame)
      })
    }
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement': {
      const { init, update } = node.type === 'ForStatement' ? node : { init: undefined, update: undefined }
      if (init?.type === 'VariableDeclaration') walk.execute(init, frame)
      else walk.evaluate(init, frame)
      return loop(walk, frame, walk.evaluate(node.test, frame), () => {
        const ending = walk.execute(node.body, frame)
        walk.evaluate(update, frame)
        walk.evaluate(node.test, frame)
        return ending
      })
    }
    default:
      return undefined
  }
}

export function executeAll(walk: Walk, body: readonly ES.Node[], frame: Frame): Jump | undefined {
  for (const node of body) {
    if (node.type === 'FunctionDeclaration' && node.id) bind(walk, node.id, walk.evaluate(node, frame), frame)
  }
  for (const node of body) {
    const ending = walk.execute(node, frame)
    if (ending) return ending
  }
  return undefined
}

/** Walks each arm under a guard of its own. If one may jump, the test guards what follows too. */
function branch({ state }: Walk, frame: Frame, test: Value, arms: Arm[]): Jump | undefined {
  const { length } = frame.jumps
  const guard = (): Guard => state.guardOn(test)
  const endings = arms.map((arm) => state.under(guard(), arm))
  if (frame.jumps.length > length) state.guards.push(guard())
  if (endings.includes(undefined)) return undefined
  // Of several jumps, the one that leaves least counts.
  return (['continue', 'break', 'return', 'throw'] as const).find((kind) => endings.includes(kind))
}

/** Two turns show what one turn leaves for the next. */
function loop(walk: Walk, frame: Frame, test: Value, turn: Arm): undefined {
  const next = () => walk.state.under(undefined, () => landing(frame, ['continue'], turn))
  const turns = () => {
    const { length } = frame.jumps
    if (next()) return undefined
    // After a `break` or `return` under a test, there may be no second turn.
    return walk.state.under(frame.jumps.length > length ? { tested: [] } : undefined, next)
  }
  branch(walk, frame, test, [() => landing(frame, ['break'], turns)])
}

/** Walks code at whose end these jumps land. */
function landing(frame: Frame, kinds: Jump[], arm: Arm): Jump | undefined {
  const { length } = frame.jumps
  const ending = arm()
  frame.jumps.push(...frame.jumps.splice(length).filter((kind) => !kinds.includes(kind)))
  return ending && kinds.includes(ending) ? undefined : ending
}
