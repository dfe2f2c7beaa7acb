/** Ends the text of every compiled function and class. Only those may be given tracked arguments. */
export const COMPILED_MARK = '/*~*/}'

export function isCompiled(callee: object): boolean {
  return Function.prototype.toString.call(callee).endsWith(COMPILED_MARK)
}
