/** Something in a template that no script would do exactly. Its line is one of the whole source. */
export class Unconvertible extends Error {
  constructor(
    reason: string,
    public line?: number,
  ) {
    super(reason)
  }
}

/** Text whose structure cannot be told before it is written. The field around it can still be put together and parsed. */
export class Unstructured extends Unconvertible {}

export function refuse(reason: string, line?: number): never {
  throw new Unconvertible(reason, line)
}

/** Gives this line to a refusal that has none. */
export function atLine<T>(line: number, run: () => T): T {
  try {
    return run()
  } catch (error) {
    if (error instanceof Unconvertible) error.line ??= line
    throw error
  }
}
