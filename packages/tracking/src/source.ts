import { Label, STATES, type State } from './label.ts'

export type Path = readonly (string | number)[]

/** An object whose fields a script reads, such as a composed resource. */
export interface Owner {
  /** Whether it has said all it will, so that a test may see its missing field at `path` as `undefined`. */
  isSettled(path: Path): boolean
  /** It is settled only because nothing composes it, which the rest of the script may change. */
  readonly mayUnsettle?: boolean
  /** It does not exist yet, so a failing script would keep it from ever being ready. */
  readonly isNew?: boolean
  /** A member that a secret text of this owner's has, and no other string. */
  memberOfText?(text: string, key: string): unknown
}

export type Usage = 'list' | 'map' | 'number' | 'json'

/** One field of an owner. There is one instance per field, so that sources compare by identity. */
export class Source {
  /** How a script used the field while it was missing. */
  usedAs: Usage | undefined
  #isFlapping: (() => boolean) | undefined
  #holdsFlapping = false
  #children: Map<string | number, Source> | undefined
  #labels: Label[] | undefined

  constructor(
    readonly owner: Owner,
    readonly path: Path = [],
    /** Holds for every field below this one too. */
    public secret = false,
    readonly parent?: Source,
  ) {}

  get isSettled(): boolean {
    return this.owner.isSettled(this.path)
  }

  /** Some field below it may flap, which its own label does not tell. */
  get holdsFlapping(): boolean {
    return this.#holdsFlapping
  }

  /** `test` tells whether this field, and every one below it, is expected to change. Call it before any is read. */
  flapWhen(test: () => boolean): void {
    this.#isFlapping = test
    for (let above = this.parent; above !== undefined; above = above.parent) above.#holdsFlapping = true
  }

  child(key: string | number): Source {
    this.#children ??= new Map()
    let child = this.#children.get(key)
    if (child === undefined) {
      child = new Source(this.owner, [...this.path, key], this.secret, this)
      child.#isFlapping = this.#isFlapping
      this.#children.set(key, child)
    }
    return child
  }

  /** The same field, secret as a whole. The fields below it stay as they are. */
  asSecret(): Source {
    const whole = new Source(this.owner, this.path, true, this.parent)
    whole.#isFlapping = this.#isFlapping
    whole.#holdsFlapping = this.#holdsFlapping
    whole.child = (key) => this.child(key)
    return whole
  }

  at(path: Path): Source {
    return path.reduce<Source>((source, key) => source.child(key), this)
  }

  /** The label of a value that this field alone influenced. */
  label(state: State = this.#isFlapping?.() ? 'flapping' : 'known', control = false): Label {
    const index = 2 * STATES.indexOf(state) + (control ? 1 : 0)
    this.#labels ??= []
    this.#labels[index] ??= Label.of({ source: this, state, control })
    return this.#labels[index]
  }
}
