import type { Survey, Thing, Values } from '@crossweave/tracking'
import type * as ES from 'estree'
import { savedId, THIS_ID } from '../access.ts'
import type { Region } from '../regions.ts'
import { type FunctionNode, isFunction, type Syntax } from '../syntax.ts'
import { Closure } from './closure.ts'
import { evaluate } from './expressions.ts'
import { bind } from './patterns.ts'
import { isStatement, walk } from './statements.ts'
import type { Variables } from './variables.ts'

/** The function that surveyed code is in. */
export interface Frame {
  readonly isAsync: boolean
  self(): Values
  returns(values: Values): void
}

/** Takes a survey through the syntax of one function. Any form that is not listed in this folder freezes the pass. */
export class Walker {
  readonly survey: Survey
  readonly syntax: Syntax

  private constructor(
    readonly variables: Variables,
    readonly frame: Frame,
    /** The test whose region this is. A function's body has none. */
    readonly site?: ES.Node,
    private readonly saved: readonly ES.Node[] = [],
  ) {
    this.survey = variables.survey
    this.syntax = variables.outline.syntax
  }

  static ofRegion(variables: Variables, site: ES.Node, { saved }: Region): Walker {
    const isAsync = [...variables.outline.syntax.ancestorsOf(site)].find(isFunction)?.async === true
    const frame = {
      isAsync,
      self: () => variables.given(THIS_ID),
      returns: (values: Values) => variables.survey.escape(values),
    }
    return new Walker(variables, frame, site, saved)
  }

  static ofFunction(variables: Variables, node: FunctionNode): Thing {
    return new Walker(variables, { isAsync: false, self: () => variables.given(THIS_ID), returns() {} }).closure(node)
  }

  /** A part of a region. The value of an expression is the test's result. */
  part(node: ES.Node): void {
    if (isStatement(node)) {
      this.run(node)
    } else {
      const values = this.value(node)
      this.at(node).escape(values)
    }
  }

  run(node: ES.Node | null | undefined): void {
    if (node) walk(this, node)
  }

  value(node: ES.Node): Values {
    this.survey.spend(1)
    const index = this.saved.indexOf(node)
    return index < 0 ? evaluate(this, node) : this.variables.given(savedId(index))
  }

  /** Gives a variable, a member or a pattern these values. With `declares`, the variables are new. */
  bind(target: ES.Node, values: Values, declares: boolean): void {
    bind(this, target, values, declares)
  }

  closure(node: FunctionNode): Thing {
    const enter = (frame: Frame) => new Walker(this.variables, frame)
    return this.survey.once(this.variables, node, () => new Closure(this.survey, node, this.frame, enter))
  }

  /** The survey, about to do what `node` does. */
  at(node: ES.Node): Survey {
    this.survey.spot = this.variables.outline.spotOf(node)
    return this.survey
  }
}
