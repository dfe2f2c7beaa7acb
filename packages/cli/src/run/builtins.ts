import type { FunctionOptions } from '@crossweave/function-script'
import type { FunctionInstance } from '@crossweave/runner'

interface FunctionModule {
  createFunction(options: FunctionOptions): FunctionInstance
  main(argv: string[]): Promise<void>
}

/** Our three functions. Each is loaded when it is first wanted. */
export const builtins = {
  script: (): Promise<FunctionModule> => import('@crossweave/function-script'),
  usages: (): Promise<FunctionModule> => import('@crossweave/function-usages'),
  status: (): Promise<FunctionModule> => import('@crossweave/function-status'),
}

export type BuiltinName = keyof typeof builtins

export const BUILTIN_NAMES = Object.keys(builtins) as BuiltinName[]
