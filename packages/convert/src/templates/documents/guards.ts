// Tests of whether a resource exists yet. A script waits for what it reads, so many of them can go.
import { call, helper, literal, path, typed } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { OBJECT } from '../../code/types.ts'
import type { Part } from '../parts.ts'
import type { Block } from '../pieces.ts'
import { asRead, directReads, type Read } from '../values/live.ts'
import { ANY_OBSERVED } from '../values/request.ts'
import { changedBy, isWithin, pathOf } from '../values/shapes.ts'
import { both, conjunctsOf, subjectOf } from '../values/truth.ts'
import type { Site } from '../yaml/site.ts'

/** Fields that every resource comes to have. Any other may never be reported, and then the test decides something. */
const ALWAYS_REPORTED =
  /^\.(?:status\.atProvider\.(?:id|arn)|externalName|observed\.metadata\.(?:name|uid|annotations\["crossplane\.io\/external-name"\]))$/

export interface Guarded {
  /** For each thing that the test guards, the reads that would hold it back. */
  reads: Read[][]
  /** The resources that are sure to be composed, and those that the guarded code is a part of. */
  composed: ReadonlySet<string>
  own: ReadonlySet<string>
  /** Whether nothing is lost if all of it waits. A field of a resource cannot: the source may need that resource first. */
  canWait: boolean
}

/** The test without the parts that waiting makes needless. It is `true` if none is left. */
export function remainingTest(test: Expression, { reads, composed, own, canWait }: Guarded): Expression {
  const ownRead = reads.flat().find(({ resource }) => own.has(pathOf(resource) ?? ''))
  const remaining = conjunctsOf(test).flatMap((conjunct) => {
    // A resource that reads itself must first be made from something else.
    if (conjunct === ANY_OBSERVED)
      return ownRead ? [call(helper('known'), [typed(path(ownRead.resource, 'observed'), OBJECT)])] : []
    const tested = asRead(
      subjectOf(
        conjunct.kind === 'call' && pathOf(conjunct.callee) === 'Boolean' ? (conjunct.args[0] as Expression) : conjunct,
      ),
    )
    const source = tested && (pathOf(tested.resource) ?? '')
    const isNeedless = tested && source && canWait && composed.has(source) && !own.has(source) && reads.length > 0
    return isNeedless && reads.every((each) => each.some((read) => waitsFor(read, tested))) ? [] : [conjunct]
  })
  return remaining.reduce(both, literal(true))
}

export function isAlways(test: Expression): boolean {
  return test.kind === 'literal' && test.value === true
}

/** Turns `if eq .observed.resources nil` around, so that what it guards comes first. */
export function facingForward<Child>(block: Block<Child>): Block<Child> {
  const test = block.head.kind === 'if' ? block.head.test : undefined
  if (test?.kind !== 'unary' || test.operator !== '!' || test.operand !== ANY_OBSERVED) return block
  const names: Block<Child>['names'] = [block.names[1], block.names[0]]
  return { ...block, head: { kind: 'if', test: ANY_OBSERVED }, body: block.otherwise, otherwise: block.body, names }
}

/** A block inside a document. */
export function withoutGuard(given: Block<Part>, { document, path: where }: Site): Part[] {
  const block = facingForward(given)
  if (block.head.kind !== 'if' || changedBy(block).size > 0) return [block]
  const values = block.body.filter((part) => part.kind !== 'remark' && part.kind !== 'code')
  const isReport = (where[0] === 'status' && !document.resource) || document.kind === 'CompositeConnectionDetails'
  const test = remainingTest(block.head.test, {
    reads: values.map(directReads),
    composed: document.composed,
    own: new Set(document.resource ? [document.resource] : []),
    canWait: isReport && block.otherwise.length === 0,
  })
  // A constant of the block could clash with one of another that has gone.
  const keepsScope = block.body.some((part) => part.kind === 'code')
  if (!isAlways(test)) return [{ ...block, head: { kind: 'if', test } }]
  return keepsScope ? [block] : block.body
}

function waitsFor(read: Read, tested: Read): boolean {
  if (pathOf(read.resource) !== pathOf(tested.resource)) return false
  if (read.field === tested.field) return ALWAYS_REPORTED.test(read.field)
  return tested.field === '.observed' || isWithin(read.field, tested.field)
}
