import { Failure } from '../failure.ts'

/** A template that cannot be parsed or executed. Code that does not know the line leaves it to its caller. */
export class TemplateError extends Failure {
  constructor(problem: string, line?: number) {
    super(line === undefined ? problem : `template: :${line}: ${problem}`)
  }
}
