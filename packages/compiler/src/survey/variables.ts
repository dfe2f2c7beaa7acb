import { marked, REASONS, RealObject, type Survey, Thing, type Values } from '@crossweave/tracking'
import type * as ES from 'estree'
import { type Accessor, homeOf, privateMemberOf, variableId } from '../access.ts'
import { startOf, type Variable } from '../syntax.ts'
import type { Outline } from './outline.ts'

/** The running module that surveyed code is in. */
export interface Surroundings {
  outline(): Outline
  readonly variables: Accessor | undefined
  readonly given: Readonly<Record<string, unknown>>
}

/** A variable or private field that exists now, so that a write to it outlasts the region. */
interface Existing {
  readonly values: Values
  change(change: (value: unknown) => unknown): void
}

/** The variables and private members that code at one anchor can reach. All that one could hold is in one cell. */
export class Variables {
  readonly outline: Outline
  readonly #existing = new Map<Variable, Existing | undefined>()

  constructor(
    readonly survey: Survey,
    private readonly module: Surroundings,
    private readonly anchor: ES.Node,
    private readonly access: Accessor | undefined,
  ) {
    this.outline = module.outline()
  }

  /** What the anchor's accessor has under this id. */
  given(id: number): Values {
    return this.survey.once(this, id, () => this.survey.attempt(() => this.access?.(id)))
  }

  exists(variable: Variable): boolean {
    return this.#find(variable) !== undefined
  }

  read(variable: Variable): Values {
    this.#find(variable)
    return this.survey.cell(variable, 'value').read()
  }

  /** A declaration makes a new variable, even where one from an earlier round of a loop exists. */
  declare(variable: Variable, values: Values): void {
    this.survey.cell(variable, 'value').add(values)
  }

  assign(variable: Variable, values: Values): void {
    this.declare(variable, values)
    const existing = this.#find(variable)
    if (existing !== undefined) this.#doubt(existing, values)
  }

  readGlobal(name: string): Values {
    const { survey, module } = this
    if (name === 'undefined') return [undefined]
    if (Object.hasOwn(module.given, name)) return survey.real(module.given[name])
    return survey.get(survey.real(survey.t.realm.global), [name])
  }

  assignGlobal(): void {
    this.survey.refuse(REASONS.shared)
  }

  readPrivate(objects: Values, name: ES.PrivateIdentifier): Values {
    return this.#privates(objects, name).flatMap((field) => this.survey.cell(field, 'value').read())
  }

  assignPrivate(objects: Values, name: ES.PrivateIdentifier, values: Values): void {
    for (const field of this.#privates(objects, name)) {
      this.survey.cell(field, 'value').add(values)
      this.#doubt(field, values)
    }
  }

  #doubt(existing: Existing, values: Values): void {
    this.survey.escape([...existing.values, ...values])
    this.survey.mark(existing, 'assign', (label) => existing.change((value) => marked(value, label.hardened())))
  }

  #find(variable: Variable): Existing | undefined {
    if (this.#existing.has(variable)) return this.#existing.get(variable)
    const home = homeOf(this.outline.syntax, variable, this.anchor)
    const id = variableId(variable)
    if (id === undefined) this.survey.refuseForm(variable.name)
    if (home === 'hidden') this.survey.refuseForm('a variable that another of the same name hides at the test')
    const access = home === 'module' ? this.module.variables : home === 'anchor' ? this.access : undefined
    const existing = access && id !== undefined ? this.#open(access, id) : undefined
    if (existing !== undefined) this.declare(variable, existing.values)
    this.#existing.set(variable, existing)
    return existing
  }

  #open(access: Accessor, id: number, object?: object): Existing | undefined {
    // A variable throws until it is declared, and so does an object that lacks a private member.
    const values = this.survey.attempt(() => access(id, undefined, object))
    return values.length === 0 ? undefined : { values, change: (change) => access(id, change, object) }
  }

  #privates(objects: Values, name: ES.PrivateIdentifier): Existing[] {
    const { survey, access } = this
    const member = privateMemberOf(this.outline.syntax, name)?.member
    const isAccessor = member?.type === 'MethodDefinition' && member.kind !== 'method'
    // What is uncertain could be an instance, and a survey keeps no list of those.
    const isUnlisted = objects.some((object) => object instanceof Thing && !(object instanceof RealObject))
    if (member === undefined || access === undefined || isAccessor || isUnlisted) {
      survey.refuseForm(isAccessor ? 'a private getter or setter' : 'a private member of an object that is not known')
      return []
    }
    return objects.flatMap((object) => {
      if (!(object instanceof RealObject)) return []
      const field = survey.once(object, member, () => {
        const opened = this.#open(access, startOf(member.key), object.object)
        if (opened !== undefined) survey.cell(opened, 'value').add(opened.values)
        return opened
      })
      return field ?? []
    })
  }
}
