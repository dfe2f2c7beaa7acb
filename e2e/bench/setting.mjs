import { readFileSync } from 'node:fs'
import { availableParallelism, cpus, totalmem } from 'node:os'

/** Gives a function that describes the run so far: its command, its machine, and how busy that machine's host was. */
export function watchSetting(args) {
  const options = args.filter((argument) => argument !== '--write-docs')
  const command = ['npm run bench', ...(options.length > 0 ? ['--', ...options] : [])].join(' ')
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`
  const start = readFileSync('/proc/stat', 'utf8')
  return () => {
    const stolen = Math.round(100 * stolenShare(start, readFileSync('/proc/stat', 'utf8')))
    const run = `From one run of \`${command}\` on ${machine}, Node ${process.versions.node}.`
    return `${run} Other virtual machines took ${stolen}% of the CPU time.`
  }
}

/** Between two readings of /proc/stat, in whose first line the eighth figure is steal time. */
export function stolenShare(...readings) {
  const [before, after] = readings.map((text) => text.split(/\s+/, 9).slice(1).map(Number))
  const ticks = after.map((count, index) => count - before[index])
  return ticks[7] / ticks.reduce((sum, count) => sum + count) || 0
}
