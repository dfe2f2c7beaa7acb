export function v8Flags({ maxMemoryMiB }: { maxMemoryMiB: number }): string[] {
  // Node 24 would let the young generation take 100 MiB more under load, for no gain in speed.
  return [`--max-old-space-size=${maxMemoryMiB}`, '--max-semi-space-size=16']
}
