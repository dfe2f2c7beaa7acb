// The function's request, which is a template's dot, in the words of a script.
import {
  array,
  arrow,
  binary,
  call,
  field,
  helper,
  literal,
  method,
  name,
  object,
  path,
  property,
  THIS,
  typed,
  xrField,
} from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { BOOLEAN, listType, OBJECT, OBSERVED, STRING, type Type } from '../../code/types.ts'
import type { Conversion } from '../conversion.ts'
import { refuse } from '../refusal.ts'
import { resourceAt } from './live.ts'
import { observedField } from './read.ts'
import { isWithin, step, textOf } from './shapes.ts'
import { lengthOf, nonEmpty } from './truth.ts'
import { codeOf, type Value, type View, view } from './value.ts'

export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'
export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'
const EXTERNAL_NAME = 'crossplane.io/external-name'

const REQUEST = path(THIS, 'request')
const TRUE = () => literal(true)
const LIVE_OBJECT: Type = { ...OBSERVED, schema: { type: 'object', rest: {}, minProperties: 1 } }
const LIVE_TEXT: Type = { ...STRING, optional: true, observed: true }
const keysOf = (map: Expression) => call(path(name('Object'), 'keys'), [map], listType(STRING))
const OBSERVED_KEYS = keysOf(path(REQUEST, 'observed', 'resources'))

/** Whether any composed resource exists yet. Templates ask this to get past their first pass. */
export const ANY_OBSERVED = call(name('Boolean'), [path(OBSERVED_KEYS, 'length')], BOOLEAN)

export function requestView(conversion: Conversion): View {
  const requirements = requirementsView(conversion)
  return fields(() => typed(REQUEST, OBJECT), {
    observed: () =>
      fields(() => typed(path(REQUEST, 'observed'), OBJECT), {
        composite: () =>
          fields(() => typed(path(REQUEST, 'observed', 'composite'), OBJECT), {
            resource: () => xrView(conversion),
            connectionDetails: () => base64View(typed(path(THIS, 'connection', 'observed'), OBJECT)),
          }),
        resources: () => resourcesView(conversion),
      }),
    desired: () => typed(path(REQUEST, 'desired'), OBJECT),
    context: () => contextView(conversion),
    extraResources: () => requirements,
    requiredResources: () => requirements,
    credentials: () =>
      view({
        code: () => refuse('credentials can be read only by name'),
        get: (key) => only({ credentialData: () => only({ data: () => base64View(credentialsOf(key)) }) }),
      }),
  })
}

export function credentialsOf(key: Expression): Expression {
  return typed(path(THIS, 'credentials', key), { schema: { type: 'object', rest: STRING.schema }, optional: true })
}

/** A view with these fields. The others are read from the whole. */
function fields(code: () => Expression, getters: Record<string, () => Value>, test: () => Expression = TRUE): View {
  const known = new Map(Object.entries(getters))
  return view({ code, test, get: (key) => known.get(textOf(key) ?? '')?.() })
}

function only(getters: Record<string, () => Value>): View {
  return fields(() => object(Object.entries(getters).map(([key, get]) => property(key, codeOf(get())))), getters)
}

function xrView(conversion: Conversion): View {
  const { xr } = conversion.step
  const own = ['apiVersion', 'kind', 'metadata', 'spec'].map((key) => [key, () => xrField(xr, key)])
  return fields(() => typed(path(THIS, 'observed'), xr), {
    ...Object.fromEntries(own),
    status: () => statusValue(conversion, xrField(xr, 'status'), 'this.status'),
  })
}

/** A field that the template fills from a composed resource is read from that resource. */
function statusValue(conversion: Conversion, stored: Expression, written: string): Value {
  const { relays } = conversion.lessons
  conversion.readsStatus = true
  const relayed = relays.get(written)
  if (relayed || ![...relays.keys()].some((each) => isWithin(each, written))) return relayed ?? stored
  return view({
    code: () => stored,
    get(key) {
      const text = textOf(key)
      const leads = text !== undefined && [...relays.keys()].some((each) => isWithin(each, written + step(text)))
      return leads ? statusValue(conversion, field(stored, text), written + step(text)) : undefined
    },
  })
}

function contextView({ input, usage }: Conversion): Value {
  // What a script does to the context, it reads back and passes on. A template does neither.
  if (usage.changesMaps || /kind:\s*["']?Context\b/.test(input.source)) return typed(path(REQUEST, 'context'), OBJECT)
  const context = typed(path(THIS, 'context'), OBJECT)
  return fields(
    () => context,
    { [ENVIRONMENT_KEY]: () => typed(path(THIS, 'environment'), OBJECT) },
    () => nonEmpty(context),
  )
}

function resourcesView(conversion: Conversion): View {
  const whole = (code: Expression) => {
    if (/onnectionDetails/.test(conversion.input.source)) {
      refuse(
        'observed resources can be kept in a variable that changes, or passed on whole, only where no connection details are read',
      )
    }
    return code
  }
  return view({
    code: () => whole(typed(path(REQUEST, 'observed', 'resources'), OBJECT)),
    test: () => ANY_OBSERVED,
    keys: () => OBSERVED_KEYS,
    get(given) {
      const key = textOf(given) === undefined ? given : literal(textOf(given))
      const resource = resourceAt(key)
      const entry = fields(
        () => whole(typed(path(REQUEST, 'observed', 'resources', key), LIVE_OBJECT)),
        {
          resource: () => composedView(conversion, resource, key),
          connectionDetails: () => ({ ...base64View(typed(path(resource, 'connection'), OBSERVED)), operands: [key] }),
        },
        () => typed(path(resource, 'observed'), LIVE_OBJECT),
      )
      return { ...entry, operands: [key] }
    },
  })
}

function composedView({ input, step }: Conversion, resource: Expression, key: Expression): View {
  const observed = typed(path(resource, 'observed'), LIVE_OBJECT)
  const within = (whole: Expression, getters: Record<string, () => Value>, test?: Expression) => ({
    ...fields(
      () => whole,
      getters,
      () => test ?? nonEmpty(whole),
    ),
    operands: [key],
  })
  const metadata = observedField(observed, 'metadata')
  const annotations = observedField(metadata, 'annotations')
  // `externalName` gives what was written before what is observed.
  const isOnlyObserved = step.isFirst && !/external-name["']?\s*:/.test(input.source)
  const externalName = () =>
    isOnlyObserved ? typed(path(resource, 'externalName'), LIVE_TEXT) : observedField(annotations, EXTERNAL_NAME)
  return within(
    observed,
    {
      status: () => typed(path(resource, 'status'), OBSERVED),
      metadata: () =>
        within(
          metadata,
          { annotations: () => within(annotations, { [EXTERNAL_NAME]: externalName }, observed) },
          observed,
        ),
    },
    observed,
  )
}

/** Secret data, which a template gets in base64 and a script as text. */
function base64View(data: Expression): View {
  const encoded = (text: Expression) => call(helper('Base64', 'encode'), [text], text.type)
  const entries = call(path(name('Object'), 'entries'), [binary(data, '??', object([]))])
  const pair = arrow([{ pattern: { items: ['key', 'text'] } }], array([name('key'), encoded(name('text'))]))
  return view({
    code: () => call(path(name('Object'), 'fromEntries'), [call(path(entries, 'map'), [pair])], OBJECT),
    test: () => nonEmpty(data),
    get(key) {
      if (data.type?.observed) return encoded(observedField(data, key))
      const text = field(data, key)
      return typed(binary(text, '&&', encoded(typed(text, STRING))), { ...STRING, optional: true })
    },
  })
}

function requirementsView({ template }: Conversion): View {
  const isAlwaysAsked = template.definitions
    .get(template.name)
    ?.some((node) => node.kind === 'text' && /^kind: ExtraResources\s+requirements:\s*\n +[\w"']/m.test(node.bytes))
  return view({
    code: () => typed(path(REQUEST, 'requiredResources'), OBJECT),
    // Crossplane answers within the same reconcile, and until then nothing that rests on the answer is applied.
    test: () => (isAlwaysAsked ? TRUE() : lengthOf(keysOf(path(THIS, 'requireds')))),
    has: (key) => typed(path(THIS, 'requireds', key, 'fetched'), BOOLEAN),
    get(key) {
      const items = requiredItems(key)
      return {
        ...fields(() => object([property('items', items.code())]), { items: () => items }, items.test),
        operands: [key],
      }
    },
  })
}

/** What a requirement found, each as `{ resource }`. */
export function requiredItems(key: Expression): View {
  const items = typed(path(THIS, 'requireds', key), listType())
  const wrap = (item: Expression): View => {
    const whole = typed(path(item, 'observed'), LIVE_OBJECT)
    const direct = ['metadata', 'spec', 'status', 'data'].map((each) => [each, () => typed(path(item, each), OBSERVED)])
    const resource = { ...fields(() => whole, Object.fromEntries(direct)), operands: [item] }
    return { ...only({ resource: () => resource }), operands: [item] }
  }
  return view({
    code: () => method(items, 'map', [arrow(['found'], wrap(name('found')).code())], listType()),
    test: () => lengthOf(items),
    list: { items, wrap },
    operands: [key],
  })
}
