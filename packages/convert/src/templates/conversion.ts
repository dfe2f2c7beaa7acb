import type { Template } from '@crossweave/go-text'
import { call, path, THIS } from '../code/build.ts'
import { Names } from '../code/names.ts'
import { layOut, printMethod } from '../code/print.ts'
import type { Expression, FunctionDeclaration } from '../code/syntax.ts'
import type { Type } from '../code/types.ts'
import type { Step } from '../front-end.ts'
import type { TemplateInput } from './input.ts'
import { refuse } from './refusal.ts'
import { type Usage, usageOf } from './usage.ts'

/** Definitions that call each other, and lines that are repeated in both arms of an `if`, can multiply the work. */
const MOST_STEPS = 200_000

/** What an attempt learns too late to use, and the next one starts with. */
export interface Lessons {
  /** The type of each variable that is assigned again, by its declaration. */
  types: Map<string, Type>
  /** The definitions that call themselves. */
  recursive: Set<string>
  /** What the template writes to the XR's status from a composed resource, by the field's path. */
  relays: Map<string, Expression>
  /** Whether definitions are written out where they are called, as one does not make a whole value or document. */
  inlinesDefinitions: boolean
}

/** One attempt at a template. */
export class Conversion {
  readonly usage: Usage
  readonly methods: FunctionDeclaration[] = []
  /** By message, with its line. */
  readonly notes = new Map<string, number>()
  /** The definitions that are being converted, outermost first. */
  readonly calls: string[] = []
  /** The methods of definitions that call themselves. */
  readonly recursive = new Map<string, string>()
  readonly methodNames = new Names()
  /** Whether the lessons have changed, so that the result must not be used. */
  isStale = false
  readsStatus = false
  hasWrittenStatus = false
  readonly #methodsByCode = new Map<string, string>()
  #steps = 0

  constructor(
    readonly step: Step,
    readonly input: TemplateInput,
    readonly template: Template,
    readonly lessons: Lessons,
  ) {
    this.usage = usageOf(template)
  }

  note(message: string, line: number): void {
    if (!this.notes.has(message)) this.notes.set(message, line)
  }

  spend(steps = 1): void {
    this.#steps += steps
    if (this.#steps > MOST_STEPS) refuse('the template is too large to convert, once its definitions are written out')
  }

  /** A call of a method of the class. Those with the same code are one. */
  callMethod(method: FunctionDeclaration, args: readonly Expression[], type: Type): Expression {
    const code = `${method.name} ${layOut(printMethod({ ...method, name: 'method' }))}`
    let name = this.#methodsByCode.get(code)
    if (name === undefined) {
      name = this.methodNames.method(method.name)
      this.#methodsByCode.set(code, name)
      this.methods.push({ ...method, name })
    }
    return call(path(THIS, name), args, type)
  }
}
