import { Pattern, PatternError } from '@crossweave/go-text'
import { Failure } from './failure.ts'
import { memoize } from './memoize.ts'

export const compilePattern = memoize<Pattern | Failure>(
  (source) => {
    try {
      return new Pattern(source)
    } catch (error) {
      if (error instanceof PatternError) return new Failure(error.message, { cause: error })
      throw error
    }
  },
  {
    entries: 1000,
    size: 200_000,
    sizeOf: (pattern, source) => source.length + (pattern instanceof Pattern ? pattern.size : 0),
  },
)
