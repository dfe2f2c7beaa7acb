import type * as ES from 'estree'
import { isFunction, type Syntax, startOf, type Variable } from './syntax.ts'

/**
 * Generated beside a test, or at the start of a function, to give a survey what only code in that place can reach.
 * It reads the thing with this id or, given `change`, assigns it. `object` is the holder of a private member.
 */
export type Accessor = (id: number, change?: (value: unknown) => unknown, object?: object) => unknown

export const THIS_ID = -1

/** Where a survey finds a variable that code at an anchor uses. */
export type Home =
  /** In the one accessor of the module. */
  | 'module'
  /** In the anchor's accessor. */
  | 'anchor'
  /** Nowhere: it exists, but a nearer variable has its name. */
  | 'hidden'
  /** It does not exist until the surveyed code makes it. */
  | 'local'

export function homeOf(syntax: Syntax, variable: Variable, anchor: ES.Node): Home {
  const block = variable.scope.block as ES.Node
  if (block.type === 'Program') return 'module'
  if (block === anchor)
    return isFunction(anchor) && variable.scope.type === 'function-expression-name' ? 'anchor' : 'local'
  if (!syntax.contains(block, anchor)) return 'local'
  return syntax.lookUp(variable.name, anchor) === variable ? 'anchor' : 'hidden'
}

/** `arguments` has none, as nothing declares it. */
export function variableId(variable: Variable): number | undefined {
  const [identifier] = variable.identifiers
  return identifier && startOf(identifier as ES.Node)
}

export function savedId(index: number): number {
  return THIS_ID - 1 - index
}

/** The member of a class that declares this private name. Its key's offset is its id. */
export function privateMemberOf(syntax: Syntax, name: ES.PrivateIdentifier) {
  for (const ancestor of syntax.ancestorsOf(name)) {
    if (ancestor.type !== 'ClassBody') continue
    for (const member of ancestor.body) {
      const isNamed =
        member.type !== 'StaticBlock' && member.key.type === 'PrivateIdentifier' && member.key.name === name.name
      if (isNamed) return { member, owner: ancestor }
    }
  }
  return undefined
}
