/** Has V8 give back the memory that it grew under load. Optimised code goes too, so the next calls are slower. */
export function shrinkHeap(): void {
  if (!process.features.inspector) return
  // A session within the process opens no port. It is the only way to this kind of collection in Node 20.
  const session = new (process.getBuiltinModule('node:inspector').Session)()
  session.connect()
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()))
}
