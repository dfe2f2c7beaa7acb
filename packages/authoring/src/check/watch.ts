// A response does not show all that a script did. So a step is called once more, with code put into its script that
// takes notes. The notes come back in the context.
import type { RunFunction } from '@crossweave/pipeline'
import { decodeResponse, type JsonValue, lazy } from '@crossweave/proto'
import { listAt } from '@crossweave/resource'
import type * as ES from 'estree'
import { type Program, rangeOf } from './flow/program.ts'
import { type Call, changeRequest } from './recorder.ts'

/** Its code may use `crossweaveComposite`, and adds to the list `crossweaveNotes`. */
export interface Watcher {
  /** The expression at index `site` becomes `crossweaveNote(site, expression)`. */
  sites: readonly (ES.Node | undefined)[]
  /** Declares `crossweaveNote`. */
  code: string
  /** Runs when the script has ended. */
  atEnd?: string
}

const NOTES = 'crossweave-check-notes'

export async function watch(program: Program, watcher: Watcher, call: Call, run: RunFunction): Promise<JsonValue[]> {
  const input = { ...call.step.input, composite: watched(program, watcher) }
  const request = changeRequest(call.request, () => ({ input }))
  const { context } = decodeResponse(await run({ ...call.step, input }, request))
  return listAt(lazy(context).toJSON(), [NOTES])
}

function watched({ code, entry, tree }: Program, watcher: Watcher): string {
  const edits = watcher.sites.flatMap((subject, site): [offset: number, text: string][] => {
    if (!subject) return []
    const [start, end] = rangeOf(subject)
    return [
      [start, `crossweaveNote(${site}, (`],
      [end, '))'],
    ]
  })
  const exports = tree.body.findLast(({ type }) => type === 'ExportNamedDeclaration') ?? tree
  const edited = edits
    .sort(([a], [b]) => b - a)
    .reduce(
      (text, [offset, added]) => text.slice(0, offset) + added + text.slice(offset),
      code.slice(0, rangeOf(exports)[0]),
    )
  return `${edited}
const crossweaveNotes = []
let crossweaveComposite
${watcher.code}
export default class extends ${code.slice(...rangeOf(entry))} {
  async compose() {
    crossweaveComposite = this
    await super.compose()
    ${watcher.atEnd ?? ''}
    this.context['${NOTES}'] = crossweaveNotes
  }
}
`
}
