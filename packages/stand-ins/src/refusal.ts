/** Something that the real function does and its stand-in does not. The message is its name: `a rule's condition`. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}

/** Makes a `Refusal` of what go-text does not support. */
export function refusing<T>(act: () => T): T {
  try {
    return act()
  } catch (error) {
    const { refused } = error as { refused?: string }
    throw refused ? new Refusal(refused) : error
  }
}

export function refusalMessage(standIn: string, { message }: Refusal): string {
  const advice = standIn.startsWith('function-')
    ? '; run the real function with --function NAME=TARGET'
    : '; crossweave convert makes a script of such a Composition'
  return `the stand-in for ${standIn} does not support ${message}${advice}`
}

/** Whether a fatal result's message is a stand-in's refusal, and so no fault of the Composition. */
export function isRefusal(message: string): boolean {
  return /\bthe stand-in for [\w -]+? does not support /.test(message)
}
