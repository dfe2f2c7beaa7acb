import { Arguments, Callable, REASONS, type Survey, type Values } from '@crossweave/tracking'
import type { FunctionNode } from '../syntax.ts'
import type { Frame, Walker } from './walker.ts'

/** A function of the surveyed module. All its calls share one set of variables. */
export class Closure extends Callable {
  readonly #body: Walker

  constructor(
    survey: Survey,
    private readonly node: FunctionNode,
    outer: Frame,
    enter: (frame: Frame) => Walker,
  ) {
    super(survey)
    this.#body = enter({
      isAsync: node.async === true,
      self: node.type === 'ArrowFunctionExpression' ? outer.self : () => survey.cell(this, 'this').read(),
      returns: (values) => survey.cell(this, 'result').add(values),
    })
  }

  override call(self: Values, args: Arguments): Values {
    const { survey, node } = this
    if (node.generator) return survey.refuseCall(REASONS.iterator, self, args)
    if (node.async && !args.isAwaited) survey.refuse(REASONS.unawaited)
    const { spot } = survey
    survey.cell(this, 'this').add(self)
    node.params.forEach((param, index) => {
      survey.cell(this, index).add(param.type === 'RestElement' ? args.from(index).all : args.at(index))
    })
    if (survey.isFirstInWalk(this, 'body')) this.#walk()
    survey.spot = spot
    return survey.cell(this, 'result').read()
  }

  /** It may be a callback of the built-in that looks at it. */
  override look(): void {
    const { survey } = this
    survey.look(this.call([survey.data(this)], new Arguments([], [survey.data(this)])))
  }

  #walk(): void {
    const { survey, node } = this
    const body = this.#body
    node.params.forEach((param, index) => {
      const values = survey.cell(this, index).read()
      if (param.type === 'RestElement') body.bind(param.argument, [body.at(param).list(values)], true)
      else body.bind(param, values, true)
    })
    body.run(node.body.type === 'BlockStatement' ? node.body : { type: 'ReturnStatement', argument: node.body })
    if (node.body.type === 'BlockStatement' && node.body.body.at(-1)?.type !== 'ReturnStatement')
      body.frame.returns([undefined])
  }
}
