export function v8Flags({ maxMemoryMiB }: { maxMemoryMiB: number }): string[] {
  // At 32 MiB most passes over 1,000 resources end before the young generation fills. It is resident twice over, so a
  // small memory limit needs a smaller one.
  const semiSpaceMiB = Math.min(32, 2 ** Math.floor(Math.log2(maxMemoryMiB / 16)))
  return [
    `--max-old-space-size=${maxMemoryMiB}`,
    `--max-semi-space-size=${semiSpaceMiB}`,
    // It would throw the optimised code away in any pause of a few seconds. A worker shrinks itself after a longer one.
    '--no-memory-reducer',
  ]
}
