import type { Location } from 'esbuild'

/** The column of a place in characters, from 1. esbuild counts bytes, from 0. */
export function columnOf({ lineText, column }: Location): number {
  return Buffer.from(lineText).subarray(0, column).toString().length + 1
}
