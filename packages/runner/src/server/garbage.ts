import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

let collect: (() => void) | undefined

/**
 * V8 frees the Buffers of ended calls when it sees fit, which under load can be hundreds of MiB later. Tell the function
 * that this returns how many bytes each call leaves, and it forces a collection when Buffers take more than `limit`.
 * Ordinary loads stay below that, and pay for none.
 */
export function garbageCollector(limit: number): (bytes: number) => void {
  let unchecked = 0
  const check = () => {
    if (bufferBytes() <= limit) return
    if (!collect) {
      setFlagsFromString('--expose-gc')
      collect = runInNewContext('gc') as () => void
    }
    collect()
  }
  return (bytes) => {
    unchecked += bytes
    if (unchecked < limit / 4) return
    unchecked = 0
    // By then gRPC has let go of the call.
    setImmediate(check)
  }
}

/** Unlike `process.memoryUsage()`, this needs no /proc. */
function bufferBytes(): number {
  return getHeapStatistics().external_memory
}
