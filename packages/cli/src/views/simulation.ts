import type { Round, SimulatedXr, StatusCondition } from '@crossweave/pipeline'
import { formatFieldPath, type KubeObject } from '@crossweave/resource'
import { printable, printableData, type Style } from '../terminal/style.ts'
import { brief, count, table, wrap } from '../terminal/table.ts'
import { waitLines } from './waits.ts'

type Row = string[]

const VERB_WIDTH = '+ created'.length

/** Tells the story of a simulation as it goes. Each method gives the text to print. */
export class SimulationView {
  readonly #style: Style
  readonly #width: number
  readonly #eventsShown = new Set<string>()
  #conditionsShown = ''
  #rounds = 0

  /** `width` is the terminal's. In a pipe, lines are left whole. */
  constructor(style: Style, width = Number.POSITIVE_INFINITY) {
    this.#style = style
    this.#width = width
  }

  title(xr: KubeObject, claim?: KubeObject): string {
    const { bold, dim } = this.#style
    const {
      kind,
      metadata: { name, namespace },
    } = claim ?? xr
    const notes = [namespace && ` in ${namespace}`, claim && `, a claim of ${xr.kind} ${xr.metadata.name}`]
      .filter(Boolean)
      .join('')
    return `${bold(printable(`${kind} ${name}`))}${notes && dim(printable(notes))}\n`
  }

  /** Nothing, for a round in which only what nobody reads has moved. */
  round(original: Round, kindsByKey: ReadonlyMap<string, string>): string {
    const round = printableData(original)
    const kinds = new Map(printableData([...kindsByKey]))
    const happened = [...this.#reported(round), ...this.#written(round, kinds)]
    const events = this.#events(round)
    const conditions = this.#conditions(round.conditions)
    if (happened.length + events.length === 0 && conditions.join() === this.#conditionsShown) return ''
    this.#conditionsShown = conditions.join()
    const lines = [...table([...happened, ...this.#held(round)], this.#width), ...events, ...conditions]
    return `\n${this.#style.bold(`Round ${++this.#rounds}`)}\n${lines.join('\n')}\n`
  }

  ready(resources: number, usages: number): string {
    const { bold, green } = this.#style
    const made = `${count(resources, 'resource')} and ${count(usages, 'Usage')}`
    return `\n${bold(green('Ready'))} after ${count(this.#rounds, 'round')}, with ${made}.\n`
  }

  /** Only the names of its keys, as the values may be a real cluster's. */
  connectionSecret(secret: SimulatedXr['connectionSecret']): string {
    if (!secret) return ''
    const keys = Object.keys(secret.data).sort().join(', ') || 'no keys'
    return `${printable(`The claim's Secret ${secret.namespace}/${secret.name} has ${keys}.`)}\n`
  }

  deletion(
    subject: string,
    waves: string[][],
    resources: Record<string, KubeObject>,
    isComplete: boolean,
    guarded: string[],
  ): string {
    const { bold, dim, green, red, yellow } = this.#style
    const rows = waves.flatMap((wave, number) =>
      wave.map((key, index) => [
        index === 0 ? red(`- wave ${number + 1}`) : '',
        printable(key),
        dim(printable(resources[key]?.kind ?? '')),
      ]),
    )
    const isUnordered = waves.length === 1 && rows.length > 1
    const outcome = isUnordered
      ? 'all at once: no Usage orders them.'
      : `in ${count(waves.length, 'wave')}, with nothing left.`
    const refusal = `${printable(guarded.join(', '))} ${guarded.length > 1 ? 'are' : 'is'} protected. Once protect = false is applied:`
    const lines = [
      bold(`Deleting the ${subject}`),
      ...(guarded.length > 0 ? this.#paragraph(yellow('! refused'), refusal) : []),
      ...table(rows, this.#width),
      ...(isComplete ? ['', `${bold(green('Deleted'))} ${outcome}`] : []),
    ]
    return rows.length > 0 ? `\n${lines.join('\n')}\n` : ''
  }

  /** What could not be checked. Kinds with no schema are many, so they share a line. */
  notes(unchecked: readonly string[]): string {
    const kinds = unchecked.map((note) => /^(\S+) in \S+ has no schema here/.exec(note)?.[1])
    const names = [...new Set(kinds.filter((kind) => kind !== undefined))].sort().join(', ')
    const notes = [
      ...(names
        ? [`with no schema at hand, the fields of these were not checked: ${names}. Give their CRDs with --include`]
        : []),
      ...unchecked.filter((_, index) => kinds[index] === undefined),
    ]
    return notes
      .map((note, index) => `${index === 0 ? '\n' : ''}${this.#style.dim(`note: ${printable(note)}`)}\n`)
      .join('')
  }

  #reported({ ready, madeUp, usages }: Round): Row[] {
    const { dim, green, cyan } = this.#style
    const keys = new Set([...ready.filter((key) => !usages.includes(key)), ...madeUp.map(({ key }) => key)])
    const rows = [...keys].flatMap((key) => {
      const values = madeUp
        .filter((each) => each.key === key)
        .map(({ field, value }) => `${dim(`made up ${field} =`)} ${brief(value)}`)
      return stacked(ready.includes(key) ? green('✓ ready  ') : cyan('i reports'), key, values)
    })
    return [...rows, ...this.#usageRows(green('✓ ready  '), ready, usages)]
  }

  #written(
    { created, changed, deleted, refused, invalid, moved, replaced, usages }: Round,
    kinds: Map<string, string>,
  ): Row[] {
    const { dim, cyan, yellow, red } = this.#style
    const plain = (keys: string[]) => keys.filter((key) => !usages.includes(key))
    const usageRow = (verb: string, keys: string[]) => this.#usageRows(verb, keys, usages)
    const changes = changed.filter(({ key }) => !usages.includes(key))
    return [
      ...plain(deleted).map((key) => [red('- deleted'), key]),
      ...usageRow(red('- deleted'), deleted),
      ...refused.map((key) => [red('! refused'), key, 'a Usage refuses its deletion, so nothing is applied']),
      ...invalid.map(({ key, message }) => [red('! invalid'), key, message]),
      ...moved.map(({ key, from }) => [cyan('> moved  '), key, dim(`from ${from}`)]),
      ...replaced.map((key) => [cyan('> swapped'), key, dim('the new object is in service')]),
      ...plain(created).map((key) => [cyan('+ created'), key, dim(kinds.get(key) ?? '')]),
      ...usageRow(cyan('+ created'), created),
      ...changes.flatMap(({ key, fields }) =>
        stacked(
          yellow('~ changed'),
          key,
          fields.map(({ path }) => dim(formatFieldPath(path))),
        ),
      ),
      ...usageRow(
        yellow('~ changed'),
        changed.map(({ key }) => key),
      ),
    ]
  }

  /** Usages are many and their keys are long. What they do shows in the order of deletion. */
  #usageRows(verb: string, keys: string[], usages: string[]): Row[] {
    const number = keys.filter((key) => usages.includes(key)).length
    return number > 0 ? [[verb, this.#style.dim(count(number, 'Usage'))]] : []
  }

  #held({ held, waits }: Round): Row[] {
    const { yellow } = this.#style
    const heldKeys = held.map(({ resource }) => resource).sort()
    const linesFor = (key: string) =>
      waitLines(
        waits.filter(({ by }) => by === key),
        this.#style,
      )
    const others = new Set(waits.flatMap(({ by }) => (by === undefined || heldKeys.includes(by) ? [] : by)))
    const branches = waitLines(
      waits.filter(({ by, to }) => by === undefined && to === undefined),
      this.#style,
    )
    return [
      ...heldKeys.flatMap((key) => stacked(yellow('· held   '), key, linesFor(key))),
      ...[...others].flatMap((key) => stacked(yellow('· kept   '), key, linesFor(key))),
      ...(branches.length > 0 ? stacked(yellow('· unsure '), 'a branch', branches) : []),
    ]
  }

  #events({ events }: Round): string[] {
    const { dim, yellow } = this.#style
    return events.flatMap(({ type, message, step }) => {
      const text = `${step ? dim(`${step}: `) : ''}${message}`
      if (this.#eventsShown.has(text)) return []
      this.#eventsShown.add(text)
      return this.#paragraph(type === 'Warning' ? yellow('! warning') : dim('i event  '), text)
    })
  }

  /** Ready, then each condition with something to say, and then the rest together. */
  #conditions(conditions: StatusCondition[]): string[] {
    const { bold, dim, green, yellow } = this.#style
    const state = ({ type, status }: StatusCondition) => (status === 'True' ? green : yellow)(`${type}=${status}`)
    const isQuiet = ({ type, status, reason, message }: StatusCondition) =>
      type !== 'Ready' && status === 'True' && (!message || reason === 'AllComposed')
    const shown = conditions.filter(({ type }) => type !== 'Responsive')
    const lines = shown
      .filter((condition) => !isQuiet(condition))
      .sort((a, b) => Number(b.type === 'Ready') - Number(a.type === 'Ready'))
      .map((condition) => {
        const { reason = '', message } = condition
        // The rows above have said what that message says.
        const detail = message && reason !== 'DesiredUnknowns' ? `${reason}: ${message}` : reason
        return `${state(condition)} ${dim(detail)}`
      })
    return this.#paragraph(bold('  XR     '), [...lines, shown.filter(isQuiet).map(state).join(' ')].join('\n').trim())
  }

  #paragraph(label: string, text: string): string[] {
    const lines = wrap(text, this.#width - VERB_WIDTH - 4)
    return lines.map((line, index) => `  ${index === 0 ? label : ' '.repeat(VERB_WIDTH)}  ${line}`)
  }
}

/** One row for each detail, with the verb and the key on the first alone. */
function stacked(verb: string, key: string, details: string[]): Row[] {
  return [[verb, key, details[0] ?? ''], ...details.slice(1).map((detail) => ['', '', detail])]
}
