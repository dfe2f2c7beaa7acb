/** Why a pass is frozen, in words for the script's author. */
export interface Reason {
  /** A phrase that can follow "it". */
  readonly does: string
  readonly advice: string
}

const CHOOSE = 'let the test only choose between plain values, as in test ? x : y'

/** Every way to freeze a pass. */
export const REASONS = {
  importedCall: {
    does: 'calls a function of another module',
    advice: `Call it outside the test and ${CHOOSE}, or move the function into this module`,
  },
  library: {
    does: 'gives a value that is not known yet to a package whose code cannot be followed',
    advice: 'Use built-in methods or a function of your own for that value',
  },
  uncompiledCall: {
    does: 'calls code that is not compiled',
    advice: `Call it outside the test, with values that are known, and ${CHOOSE}`,
  },
  uncompiledInput: {
    does: 'gives a value that is not known yet to code that is not compiled',
    advice: 'Use built-in methods or a function of your own for that value',
  },
  uncompiledRead: {
    does: 'lets code that is not compiled read a value that is not known yet',
    advice: 'Read the value in compiled code, and hand that code only known values',
  },
  indirectCall: {
    does: 'calls a function that is chosen by a value that is not known yet',
    advice: 'Write each call in an arm of an if or a switch',
  },
  choosesCode: {
    does: 'lets a value that is not known yet choose among functions, or objects with methods',
    advice: `Call them in the arms of an if, or ${CHOOSE}`,
  },
  iterator: { does: 'uses a generator or an iterator', advice: 'Use a list instead' },
  instance: { does: 'creates an instance of a class', advice: 'Create it outside the test, or use a plain object' },
  proxy: { does: 'uses a Proxy', advice: 'Use a plain object' },
  bytes: { does: 'changes bytes that other arrays may share', advice: 'Make a new Buffer instead' },
  shared: { does: 'changes a global or a built-in', advice: 'Use a variable of the script' },
  anyKey: {
    does: 'composes or changes a resource whose key is not known yet',
    advice: 'Do so in a loop or an if, under a key that starts with literal text, as in `subnet-${zone}`',
  },
  unawaited: {
    does: 'starts work that it does not await at once',
    advice: 'Write await directly before each call, in a for…of loop if there are several',
  },
  concurrent: {
    does: 'awaits while other work of the script is under way',
    advice: 'Await one thing at a time, or do the awaiting before the test',
  },
  rejection: {
    does: 'handles the failure of a promise',
    advice: 'Await the call itself inside try, with a catch clause',
  },
  finally: {
    does: 'tests a value that is not known yet in a finally block, after a jump',
    advice: 'Move the test after the try',
  },
  spread: { does: 'spreads a list of unsure length into arguments', advice: 'Pass the list as one argument' },
  tooLarge: { does: 'decides about more code than can be surveyed', advice: 'Put less code under the test' },
  error: {
    does: 'fails on a value that is not known yet',
    advice: 'Use the value without checking it, and what needs it will wait',
  },
  fatalEvent: {
    does: 'gives a fatal event on a guess',
    advice: 'Use the value without checking it, and what needs it will wait',
  },
} as const satisfies Record<string, Reason>

/** For syntax that is not on the survey's list. */
export function unlistedForm(form: string): Reason {
  return { does: `uses ${form}`, advice: `Move that outside the test, and ${CHOOSE}` }
}
