import { type InputProblem, readInput } from '@crossweave/runner'
import { LRUCache } from 'lru-cache'
import { RE2JS, RE2JSException } from 're2js'
import { inputSchema } from './input.ts'
import { DEFAULTS, type Pattern, type Settings } from './settings.ts'

const patterns = new LRUCache<string, RE2JS>({
  max: 1000,
  maxSize: 200_000,
  sizeCalculation: (expression, source) => source.length + expression.programSize(),
  memoMethod: (source) => RE2JS.compile(source),
})

export function parseInput(json: unknown): { settings?: Settings; problems: InputProblem[] } {
  const read = readInput(inputSchema, json)
  if (read.problems) return read

  const problems: InputProblem[] = []
  const fail = (path: InputProblem['path'], message: string) => problems.push({ path, severity: 'error', message })
  const compile = (source: string, ...path: InputProblem['path']): Pattern => {
    try {
      return compilePattern(source)
    } catch (error) {
      if (!(error instanceof RE2JSException)) throw error
      fail(path, `${JSON.stringify(source)} is not a regular expression (${error.message})`)
      return { source, test: () => false }
    }
  }

  const { rules = [], exclude = [], infer, requiredKinds, replayDeletion, usageVersion } = read.input
  for (const [i, { apiGroup, kind }] of (requiredKinds ?? []).entries()) {
    if (!/^[A-Z][A-Za-z\d]*$/.test(kind)) fail(['requiredKinds', i, 'kind'], 'expected a kind, such as StorageClass')
    if (apiGroup !== undefined && !/^(?!v\d+$)[a-z\d.-]*$/.test(apiGroup)) {
      fail(['requiredKinds', i, 'apiGroup'], 'expected a group with no version, such as storage.k8s.io')
    }
  }
  const settings: Settings = {
    sequences: rules.map(({ sequence, createOnly, deleteOnly }, i) => {
      if (createOnly && deleteOnly) fail(['rules', i], 'createOnly and deleteOnly cannot both be set')
      const compiled = sequence.map((source, j) => compile(source, 'rules', i, 'sequence', j))
      return createOnly ? [] : compiled
    }),
    exclude: exclude.map((pair, i) => {
      if (pair.by === undefined && pair.of === undefined) fail(['exclude', i], 'needs by, of or both')
      const [by, of] = (['by', 'of'] as const).map((end) => {
        const source = pair[end]
        return source === undefined ? undefined : compile(source, 'exclude', i, end)
      })
      return { by, of }
    }),
    infer: { ...DEFAULTS.infer, ...infer },
    requiredKinds,
    replayDeletion,
    usageVersion,
  }
  return problems.length > 0 ? { problems } : { settings, problems }
}

/** As in function-sequencer, a pattern with no anchor of its own must match the whole key. */
function compilePattern(source: string): Pattern {
  if (/^[\w-]+$/.test(source)) return { source, test: (key) => key === source }
  const expression = patterns.memo(source)
  const anchored = source.startsWith('^') || source.endsWith('$')
  return { source, test: (key) => (anchored ? expression.test(key) : expression.testExact(key)) }
}
