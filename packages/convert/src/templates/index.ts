// function-go-templating's templates as scripts. Actions become expressions (translate.ts), the text between them is
// laid out as lines (layout/), those are read as YAML (yaml/), and each document becomes statements (documents/).
import { fromBytes, parseTemplate, type Template, TemplateError } from '@crossweave/go-text'
import { InputError } from '@crossweave/pipeline/files'
import type { Script } from '../code/syntax.ts'
import type { FrontEnd, Step } from '../front-end.ts'
import { Conversion, type Lessons } from './conversion.ts'
import { statementsOfStream } from './documents/stream.ts'
import { FUNCTION_NAMES } from './functions/index.ts'
import { readInput, type TemplateInput } from './input.ts'
import { HOLE_MARKS, Holes } from './layout/holes.ts'
import { layOut } from './layout/lay-out.ts'
import { refuse, Unconvertible } from './refusal.ts'
import { relaysIn } from './relays.ts'
import { finished } from './script.ts'
import { translate } from './translate.ts'
import { requestView } from './values/request.ts'
import { Scope } from './values/scope.ts'

const MAIN = 'manifests'
/** Each attempt but the last widens a type or finds a recursion, so few are needed. */
const MOST_ATTEMPTS = 30

export const convertTemplates: FrontEnd = (step) => {
  const input = readInput(step)
  try {
    return convert(step, input, parse(input))
  } catch (error) {
    throw error instanceof Unconvertible ? new InputError(error.message, input.placeOf(error.line ?? 1)) : error
  }
}

function parse({ source, delimiters }: TemplateInput): Template {
  const mark = source.search(HOLE_MARKS)
  if (mark >= 0)
    refuse('the template holds U+FDD0 or U+FDD1, which are not characters', source.slice(0, mark).split('\n').length)
  try {
    return parseTemplate(source, { ...delimiters, name: MAIN, functions: FUNCTION_NAMES, comments: true })
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error
    return refuse(`the template does not parse: ${fromBytes(error.problem)}`, error.place?.line)
  }
}

function convert(step: Step, input: TemplateInput, template: Template): Script {
  const lessons: Lessons = { types: new Map(), recursive: new Set(), relays: new Map(), inlinesDefinitions: false }
  for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
    const conversion = new Conversion(step, input, template, lessons)
    try {
      const script = attempt(conversion)
      if (!script) continue
      for (const [message, line] of conversion.notes) step.note(message, input.placeOf(line))
      return script
    } catch (error) {
      if (!(error instanceof Unconvertible)) throw error
      if (conversion.isStale) continue
      if (lessons.inlinesDefinitions || template.definitions.size === 1) throw error
      lessons.inlinesDefinitions = true
    }
  }
  return refuse("the types of the template's variables do not settle")
}

/** Undefined if it has learnt something, and must be made again. */
function attempt(conversion: Conversion): Script | undefined {
  const { step, template, lessons } = conversion
  const names = step.names.child()
  const holes = new Holes()
  const pieces = translate(template.definitions.get(MAIN) ?? [], new Scope(conversion, names, requestView(conversion)))
  if (conversion.isStale) return undefined
  const body = statementsOfStream(layOut(pieces, holes, conversion), {
    conversion,
    holes,
    names,
    composed: new Set(),
    isOpen: false,
    isRepeated: false,
  })
  // A later step could write the field too.
  if (step.isLast && conversion.readsStatus && lessons.relays.size === 0) {
    lessons.relays = relaysIn(body, conversion.methods)
    conversion.isStale ||= lessons.relays.size > 0
  }
  return conversion.isStale ? undefined : finished(body, conversion)
}
