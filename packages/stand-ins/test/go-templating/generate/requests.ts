// Requests for the function around the template: its input, and each kind of document that it acts on.
import type { Random } from '../../generate/random.ts'
import { inline, META, NAME, READY, WORLD, XR } from '../calls.ts'

const EXTRA = 'apiextensions.crossplane.io/extra-resources'

export function request(random: Random): object {
  const documents = random.list(0, 4, () => document(random))
  const separator = () =>
    random.chance(0.97)
      ? random.pick('\n---\n', '\n---\n', '\n--- # c\n---\n', '\n---  \r\n# c\n---\n')
      : random.pick('\n--- a\n', '\n----\n', '\n')
  const template = [
    random.pick('', '', '---\n', '\n'),
    ...documents.map((each) => each + separator()),
    '{{/* end */}}',
  ].join('')
  const { input, environment } = inputFor(random, template, documents)
  const answers = () =>
    random.some(['found', 'old'], 0.5, () => ({
      items: random.list(0, 2, () => ({ resource: random.map(), ready: random.maybe(0.1, () => 'READY_TRUE') })),
    }))
  const part = (resource: object) => ({
    resource: random.maybe(0.9, () => resource),
    ready: random.pick(undefined, 'READY_TRUE', 'READY_FALSE'),
    connectionDetails: random.some(['a'], 0.3, () => 'YQ=='),
  })
  const annotations = random.some(['gotemplating.fn.crossplane.io/ttl'], 0.15, () => random.pick('5m', '1.5s', 'soon'))
  return JSON.parse(
    JSON.stringify({
      meta: random.maybe(0.8, () => WORLD.meta),
      observed: { ...WORLD.observed, composite: { resource: { ...XR, metadata: { ...XR.metadata, annotations } } } },
      desired: {
        composite: random.maybe(0.5, () => part({ status: random.pick(undefined, null, random.map(), random.map()) })),
        resources: random.some(['one', 'earlier'], 0.4, () => part({ kind: 'Earlier' })),
      },
      context: random.maybe(environment ? 0.95 : 0.6, () => ({
        ...random.map(),
        ...environment,
        [EXTRA]: random.maybe(0.3, () => random.pick(answers(), 'text')),
      })),
      extraResources: random.maybe(0.2, answers),
      requiredResources: random.maybe(0.3, answers),
      requiredSchemas: random.some(['schema'], 0.1, () => ({
        openapiV3: random.maybe(0.5, () => ({ type: 'object' })),
      })),
      credentials: random.maybe(0.2, () => WORLD.credentials),
      input,
    }),
  )
}

function inputFor(random: Random, template: string, documents: string[]) {
  const common = {
    ttl: random.maybe(0.2, () => random.pick('30s', '0', '', 'never', '-1h')),
    options: random.maybe(0.2, () =>
      random.list(0, 2, () => `missingkey=${random.pick('zero', 'error', 'default', 'invalid', 'other')}`),
    ),
  }
  const kind = random.pick(
    'inline',
    'inline',
    'inline',
    'inline',
    'list',
    'environment',
    'delimiters',
    ...(random.chance(0.3) ? ['wrong'] : []),
  )
  if (kind === 'list') return { input: inline('', { ...common, inline: { templates: documents } }) }
  if (kind === 'environment') {
    const environment = { 'apiextensions.crossplane.io/environment': { template, number: 1 } }
    return {
      input: {
        ...common,
        source: 'Environment',
        environment: { key: random.pick('template', 'template', 'template', 'number') },
      },
      environment,
    }
  }
  if (kind === 'delimiters') {
    const [left, right] = random.pick(
      ['[[', ']]'],
      ['<%', '%>'],
      ['«', '»'],
      ['${', '}$'],
      ['', '@@'],
      ['[[', undefined],
    )
    const written = template.replace(/\{\{(.*?)\}\}/g, (_, action) => (left || '{{') + action + (right ?? '}}'))
    return { input: inline(written, { ...common, delims: { left, right } }) }
  }
  const wrong = random.pick(
    { source: 'inline' },
    { source: undefined },
    { inline: {} },
    { Inline: {} },
    { ttl: 5 },
    { inline: { template, other: 1 } },
    { delims: null, metadata: { name: 'x' } },
  )
  return { input: inline(template, { ...common, ...(kind === 'wrong' ? wrong : {}) }) }
}

function document(random: Random): string {
  const json = (value: unknown) => JSON.stringify(value, null, 1)?.replace(/\n */g, ' ')
  const rarely = <T>(usual: T, ...others: unknown[]) => (random.chance(0.95) ? usual : random.pick(...others))
  const meta = (kind: string, key: string, value: unknown) =>
    `${META}\nkind: ${kind}\n${rarely(key, 'other')}: ${json(rarely(value, null, 'text', [1]))}`
  const annotations = {
    [READY]: random.maybe(0.4, () => rarely(random.pick('True', 'False', 'Unspecified'), true, 'true')),
    other: random.maybe(0.3, () => rarely('x', 1, null)),
  }
  switch (
    random.pick(
      'resource',
      'resource',
      'json',
      'xr',
      'xr',
      'connection',
      'conditions',
      'context',
      'requirements',
      'echo',
      'odd',
    )
  ) {
    case 'resource':
    case 'json': {
      const metadata = rarely(
        { annotations: { ...annotations, [NAME]: rarely(random.pick('one', 'two', ''), undefined) } },
        null,
        1,
        { annotations: null },
      )
      const object = {
        apiVersion: rarely('v1', 'a/b/c', 1, XR.apiVersion),
        kind: rarely('Part', '', 1, XR.kind),
        metadata,
        spec: random.map(),
      }
      if (random.chance(0.3)) return json(object) + random.pick('', '', ` ${json(object)}`)
      return `${Object.entries(object)
        .map(([key, value]) => `${key}: ${json(value)}\n`)
        .join(
          '',
        )}port: {{- " " -}} {{.observed.resources.${random.pick('db', 'db', 'gone')}.resource.status.atProvider.port}}`
    }
    case 'xr':
      return `apiVersion: ${XR.apiVersion}\nkind: ${XR.kind}\nmetadata: ${json({ annotations })}\n${random.pick('status', 'status', 'spec')}: ${json(rarely(random.map(3), null, 1))}`
    case 'connection':
      return meta(
        'CompositeConnectionDetails',
        'data',
        random.some(['a', 'b'], 0.7, () => random.pick('aGk=', 'aGk=', 'w6k=\n', 'hello world', 'YWJjZA', '', 5, null)),
      )
    case 'conditions':
      return meta(
        'ClaimConditions',
        'conditions',
        random.list(0, 2, () =>
          rarely(
            {
              type: rarely(random.pick('Custom', 'Responsive'), 'Ready', 'UpToDate', undefined),
              status: rarely(random.pick('True', 'False', 'Unknown', 'maybe'), true),
              reason: random.maybe(0.8, () => 'Because'),
              [random.pick('message', 'message', 'Message')]: random.pick('é', '', null),
              target: rarely(random.pick('Composite', 'CompositeAndClaim', undefined), 1),
              lastTransitionTime: random.maybe(0.2, () => random.pick('2024-01-01T00:00:00Z', null, 'today')),
            },
            null,
            1,
          ),
        ),
      )
    case 'context':
      return meta('Context', 'data', { ...random.map(3), [EXTRA]: random.maybe(0.2, () => ({ mine: {} })) })
    case 'requirements':
      return meta(
        'ExtraResources',
        'requirements',
        random.some(['a', 'b', 'c'], 0.4, () =>
          rarely(
            {
              apiVersion: 'v1',
              kind: rarely('ConfigMap', undefined, 1),
              matchName: random.maybe(0.5, () => random.pick('name', '')),
              matchLabels: random.maybe(0.5, () => ({ k: rarely('v', null, true) })),
              namespace: random.maybe(0.4, () => 'team'),
            },
            null,
            'text',
          ),
        ),
      )
    case 'echo':
      return `${META}\nkind: Context\ndata:\n  request: {{toJson .}}\n  types: {{printf "%#v" .context | quote}}`
    default:
      return random.pick('', '# nothing', 'null', '  \n', '', '# nothing', 'text', '{}', `${META}\nkind: Other`)
  }
}
