import { existsSync, realpathSync } from 'node:fs'

/** Refuses to write `what` over a file that it was made from. */
export function checkNotAnInput(out: string, inputs: readonly string[], what: string): void {
  if (!existsSync(out)) return
  const target = realpathSync(out)
  if (inputs.some((file) => existsSync(file) && realpathSync(file) === target)) {
    throw new Error(`${out} is one of the inputs, so writing the ${what} there would lose it`)
  }
}
