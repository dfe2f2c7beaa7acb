import { type Carried, type Freeze, readGraph } from '@crossweave/graph'
import type { RunFunction, Step } from '@crossweave/pipeline'
import {
  type DesiredResource,
  decodeRequest,
  decodeResponse,
  encodeRequest,
  type FunctionRequest,
  type Resource,
  type WritableRequest,
} from '@crossweave/proto'

export interface Call {
  step: Step
  request: Uint8Array
}

/** Who has no status: some composed resources, and all required ones or none. */
export interface Loss {
  keys: readonly string[]
  required: boolean
}

/** Stands between a simulation and its functions. It notes what each pass publishes, and can take statuses away. */
export class Recorder {
  readonly #freezes = new Map<string, { step: string; freeze: Freeze }>()
  /** By the name of the step, in the pipeline's order. */
  readonly #steps = new Map<string, { call: Call; carried: Map<string, Carried> }>()
  readonly #sources = new Set<string>()
  #loss: Loss | undefined

  constructor(private readonly call: RunFunction) {}

  readonly run: RunFunction = async (step, given) => {
    const request = this.#loss ? withLoss(given, this.#loss) : given
    const response = await this.call(step, request)
    const graph = readGraph(decodeResponse(response).context)
    const inherited = new Set(readGraph(decodeRequest(request).context).frozen?.map(idOf))
    for (const freeze of graph.frozen ?? []) {
      const id = `${step.name} ${idOf(freeze)}`
      if (!inherited.has(idOf(freeze)) && !this.#freezes.has(id)) this.#freezes.set(id, { step: step.name, freeze })
    }
    const { edges, waits = [], draft = [] } = graph
    for (const { of } of [...edges, ...waits, ...draft]) if ('resource' in of) this.#sources.add(of.resource)
    const carried = this.#steps.get(step.name)?.carried ?? new Map<string, Carried>()
    for (const each of graph.carried ?? []) carried.set(JSON.stringify(each), each)
    this.#steps.set(step.name, { call: { step, request }, carried })
    return response
  }

  /** From now on, calls are made without these statuses. */
  lose(loss: Loss): void {
    this.#loss = loss
  }

  /** Whether any pass so far has used, awaited or guessed at a field of this resource. */
  wasRead(key: string): boolean {
    return this.#sources.has(key)
  }

  /** Each once, with the step whose code it is. */
  freezes(): { step: string; freeze: Freeze }[] {
    return [...this.#freezes.values()]
  }

  /** Only the last step's count, as it may replace what an earlier one wrote. */
  carried(): Carried[] {
    return [...([...this.#steps.values()].at(-1)?.carried.values() ?? [])]
  }

  latestCalls(): Call[] {
    return [...this.#steps.values()].map(({ call }) => call)
  }
}

/** A request with some of its parts replaced. */
export function changeRequest(bytes: Uint8Array, change: (request: FunctionRequest) => WritableRequest): Uint8Array {
  const request = decodeRequest(bytes)
  const { tag, capabilities, observed, desired, input, context, credentials } = request
  const { extraResources, requiredResources, requiredSchemas } = request
  const answers = { extraResources, requiredResources, requiredSchemas }
  return encodeRequest({
    tag,
    capabilities,
    observed,
    desired,
    input,
    context,
    credentials,
    ...answers,
    ...change(request),
  })
}

function withLoss(bytes: Uint8Array, { keys, required }: Loss): Uint8Array {
  const wipeAll = (answers: FunctionRequest['requiredResources']) =>
    required ? new Map([...answers].map(([name, found]) => [name, found.map(withoutStatus)])) : answers
  return changeRequest(bytes, ({ observed, extraResources, requiredResources }) => {
    const resources = new Map(
      [...observed.resources].map(([key, each]) => [key, keys.includes(key) ? withoutStatus(each) : each]),
    )
    return {
      observed: { composite: observed.composite, resources },
      extraResources: wipeAll(extraResources),
      requiredResources: wipeAll(requiredResources),
    }
  })
}

function withoutStatus({ resource }: Resource): DesiredResource {
  const { status, ...rest } = resource.toJSON()
  return { resource: rest }
}

function idOf({ place, does }: Freeze): string {
  return `${place?.file}:${place?.line}:${place?.column} ${does}`
}
