import type { StandInName } from '@crossweave/stand-ins'
import { type Run, standIn } from '../call.ts'
import { realFunction } from './function.ts'

/** The stand-in and, where it is at hand, the real function: the values that a test expects must hold for both. */
export function both(name: StandInName): [who: string, run: Run][] {
  const real = realFunction(name)
  return [[`the stand-in for ${name}`, standIn(name)], ...(real ? [[`the real ${name}`, real] as [string, Run]] : [])]
}
