/** One row of a rule. */
export interface Case<Facts, Verdict> {
  when(facts: Facts): boolean
  verdict: Verdict
  /** Why that is right. `--debug` logs it. */
  because: string
}

/** A rule is its cases in order, and then what holds otherwise. */
export interface Rule<Facts, Verdict> {
  cases: readonly Case<Facts, Verdict>[]
  otherwise: Verdict
}

/** Collects the cases that applied. */
export class Verdicts {
  readonly all: { key: string; because: string }[] = []

  of<Facts extends { key: string }, Verdict>(rule: Rule<Facts, Verdict>, facts: Facts): Verdict {
    for (const { when, verdict, because } of rule.cases) {
      if (!when(facts)) continue
      this.all.push({ key: facts.key, because })
      return verdict
    }
    return rule.otherwise
  }
}
