import type { Pattern } from '@crossweave/go-text'
import { displayKeys, mayHaveMarks } from '@crossweave/graph'
import { type FunctionRequest, LazyStruct } from '@crossweave/proto'
import { readExtraResources } from './extra-resources.ts'
import { Failure } from './failure.ts'
import type { Matcher } from './model.ts'
import { compilePattern } from './pattern.ts'
import { Subject } from './subject.ts'

const COMPOSITE_KEY = 'function-status-transformer.reserved-keys.composite-resource'

/** The resources of one request. Hooks tend to repeat a pattern, so each is tried on the keys only once. */
export class Subjects {
  readonly #observed: Subject[]
  readonly #composite: Subject
  readonly #byPattern = new Map<Pattern, Subject[]>()
  #extra: Subject[] | undefined

  constructor(private readonly request: FunctionRequest) {
    const { composite, resources } = request.observed
    const objects = Array.from(resources, ([key, { resource }]) => [key, resource] as const)
    // Hooks name the keys that a script uses, which a move or a replacement does not change.
    const keys = mayHaveMarks(request) ? displayKeys(objects) : undefined
    this.#observed = objects
      .filter(([key]) => keys?.has(key) ?? true)
      .map(([key, resource]) => new Subject(keys?.get(key) ?? key, resource))
    this.#composite = new Subject(COMPOSITE_KEY, composite?.resource ?? LazyStruct.EMPTY)
  }

  /** Throws a `Failure` if the context holds them in another shape. */
  extraResources(): readonly Subject[] {
    this.#extra ??= readExtraResources(this.request.context)
    return this.#extra
  }

  /** The resources that a matcher looks at, by key. */
  select({ resources = [], includeExtraResources, includeCompositeAsResource }: Matcher): readonly Subject[] {
    const patterns = resources.map(({ name = '' }, index) => {
      const pattern = compilePattern(name)
      if (pattern instanceof Failure)
        throw pattern.during(`cannot compile resource key regex, resourcesIndex: ${index}`)
      return pattern
    })
    const lists = patterns.map((pattern) => this.#observedFitting(pattern))
    if (includeExtraResources) {
      lists.push(this.extraResources().filter(({ key }) => patterns.some((pattern) => pattern.test(key))))
    }
    if (includeCompositeAsResource) lists.push([this.#composite])
    if (lists.length < 2) return lists[0] ?? []
    // Of two resources with one key, the later counts.
    return [...new Map(lists.flat().map((subject) => [subject.key, subject])).values()].sort(byKey)
  }

  #observedFitting(pattern: Pattern): Subject[] {
    const known = this.#byPattern.get(pattern)
    if (known) return known
    const fitting = this.#observed.filter(({ key }) => pattern.test(key)).sort(byKey)
    this.#byPattern.set(pattern, fitting)
    return fitting
  }
}

function byKey(a: Subject, b: Subject): number {
  return a.key < b.key ? -1 : 1
}
