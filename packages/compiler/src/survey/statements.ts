import type * as ES from 'estree'
import { callOf } from './calls.ts'
import type { Walker } from './walker.ts'

const THROWN = 'thrown'

export function isStatement({ type }: ES.Node): boolean {
  return /(Statement|Declaration)$|^(SwitchCase|CatchClause)$/.test(type)
}

/** Goes through every part of a statement, whichever would run. */
export function walk(w: Walker, node: ES.Node): void {
  const each = (...parts: (ES.Node | null | undefined)[]) => {
    for (const part of parts) {
      if (part && isStatement(part)) w.run(part)
      else if (part) w.value(part)
    }
  }
  switch (node.type) {
    case 'BlockStatement':
      each(...node.body)
      break
    case 'ExpressionStatement':
      each(node.expression)
      break
    case 'LabeledStatement':
      each(node.body)
      break
    case 'IfStatement':
      each(node.test, node.consequent, node.alternate)
      break
    case 'SwitchStatement':
      each(node.discriminant, ...node.cases)
      break
    case 'SwitchCase':
      each(node.test, ...node.consequent)
      break
    case 'WhileStatement':
    case 'DoWhileStatement':
      each(node.test, node.body)
      break
    case 'ForStatement':
      each(w.site && w.syntax.contains(node, w.site) ? undefined : node.init, node.test, node.body, node.update)
      break
    case 'ForOfStatement':
    case 'ForInStatement':
      loopOver(w, node)
      break
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        if (init || node.kind !== 'var') w.bind(id, init ? w.value(init) : [undefined], node.kind !== 'var')
      }
      break
    case 'FunctionDeclaration':
      // Its variable gives it where it is read. In sloppy code, a block also assigns it to a variable outside.
      if (w.syntax.isSloppyInBlock(node)) w.at(node).refuseForm('a function declaration in a block')
      break
    case 'ReturnStatement':
      leave(w, node.argument)
      break
    case 'ThrowStatement':
      raise(w, node)
      break
    case 'TryStatement':
      if (node.handler) w.survey.cell(THROWN, 'catches').add([true])
      each(node.block, node.handler, node.finalizer)
      break
    case 'CatchClause':
      if (node.param) w.bind(node.param, [w.at(node).data(), ...w.survey.cell(THROWN, 'value').read()], true)
      each(node.body)
      break
    case 'BreakStatement':
    case 'ContinueStatement':
    case 'EmptyStatement':
    case 'DebuggerStatement':
      break
    default:
      w.at(node).refuseForm(node.type === 'ClassDeclaration' ? 'a class declaration' : node.type)
  }
}

function loopOver(w: Walker, node: ES.ForOfStatement | ES.ForInStatement): void {
  const { left, right } = node
  const source = w.value(right)
  const survey = w.at(right)
  if (node.type === 'ForOfStatement' && node.await) survey.refuseForm('for await')
  const isExtraRound = node === w.site && survey.label.partial
  const items = isExtraRound
    ? [survey.data()]
    : node.type === 'ForOfStatement'
      ? survey.items(source)
      : survey.keys(source)
  if (left.type !== 'VariableDeclaration') w.bind(left, items, false)
  else w.bind((left.declarations[0] as ES.VariableDeclarator).id, items, left.kind !== 'var')
  w.run(node.body)
}

function leave(w: Walker, result: ES.Expression | null | undefined): void {
  if (!result) {
    w.frame.returns([undefined])
    return
  }
  // An async function that returns a promise awaits it.
  const values = w.frame.isAsync && result.type === 'CallExpression' ? callOf(w, result, true) : w.value(result)
  w.at(result)
  w.frame.returns(values)
}

/** An error that nothing catches fails the step, and then nothing is changed at all. */
function raise(w: Walker, node: ES.ThrowStatement): void {
  const { survey } = w
  if (survey.t.flow.attempt === undefined && survey.cell(THROWN, 'catches').read().length === 0) return
  const values = w.value(node.argument)
  survey.cell(THROWN, 'value').add(values)
  w.at(node).escape(values)
}
