import { availableParallelism } from 'node:os'
import type { Bounds, Fault, Searcher, SearchProgress } from '@crossweave/explore'
import { type Command, InvalidArgumentError } from 'commander'
import {
  addScriptFlags,
  functionOption,
  type InputFlags,
  includeOption,
  milliseconds,
  pairs,
  repeated,
} from './flags.ts'

export interface SearchFlags {
  runs?: number
  time?: number
  seed: number
  jobs?: number
  json?: boolean
}

/** Each job has functions of its own, and so takes a few hundred MiB. */
const DEFAULT_MAX_JOBS = 4
const MAX_JOBS = 64
/** Starting a thread takes about as long as this many histories. */
const MIN_RUNS_FOR_THREADS = 40

/** The flags of every command that searches. */
export function addSearchFlags(command: Command, defaultRuns: number): Command {
  return command
    .option(
      '--runs <count>',
      `how many histories to try (default: ${defaultRuns}, or no limit with --time)`,
      whole(1, 1e9),
    )
    .option('--time <duration>', 'how long to search, such as 30s or 5m', milliseconds)
    .option('--seed <number>', 'where the random part starts', whole(0, 2 ** 31 - 1), 1)
    .option('--jobs <count>', `how many cores to use (default: all, up to ${DEFAULT_MAX_JOBS})`, whole(1, MAX_JOBS))
}

export function boundsOf({ runs, time }: SearchFlags): Bounds {
  return { runs, seconds: time && time / 1000 }
}

export function describeProgress({ histories, faults, shrunk }: SearchProgress): string {
  return shrunk === undefined ? `${histories} histories tried, ${faults} found` : `shrinking ${shrunk + 1} of ${faults}`
}

/**
 * Runs `work` beside a thread of `module` for each further job. `paths` are the inputs: standard input can be read only
 * once. A function's program may not run twice on one machine, so it has one job unless more are asked for.
 */
export async function withThreads<F extends Fault, Facts, T>(
  { module, data, paths }: { module: URL; data: unknown; paths: readonly (string | undefined)[] },
  flags: SearchFlags & InputFlags,
  work: (helpers: Promise<Searcher<F, Facts>>[]) => Promise<T>,
): Promise<T> {
  const isSmall = flags.function !== undefined || (flags.runs ?? MIN_RUNS_FOR_THREADS) < MIN_RUNS_FOR_THREADS
  const wanted = flags.jobs ?? (isSmall ? 1 : Math.min(availableParallelism(), DEFAULT_MAX_JOBS))
  const jobs = paths.some((path) => path === '-' || /^\/(dev|proc)\//.test(path ?? '')) ? 1 : wanted
  const { startSearcher } = await import('@crossweave/explore')
  const threads = Array.from({ length: jobs - 1 }, () => startSearcher<F, Facts>(module, data))
  try {
    return await work(threads.map(({ searcher }) => searcher))
  } finally {
    await Promise.all(threads.map((thread) => thread.close()))
  }
}

function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`)
  }
}

/** What a search reads besides its Compositions and XRs. */
export function addSearchInputs(command: Command): Command {
  command
    .addOption(includeOption())
    .option('-e, --required-resources <path>', 'objects that steps may ask for', repeated)
    .option('-s, --required-schemas <dir>', 'OpenAPI v3 documents that steps may ask for')
    .option('--status <file>', 'what resources report, by key, in place of made-up values', repeated)
    .option('--function-credentials <path>', "Secrets that hold the steps' credentials", repeated)
    .option('--context-files <key=file>', 'a context value from a YAML or JSON file', pairs)
    .option('--context-values <key=value>', 'a context value in YAML or JSON', pairs)
    .addOption(functionOption())
    .option('--timeout <duration>', 'how long one call of a function may take (default: 1m)', milliseconds)
  return addScriptFlags(command)
}
