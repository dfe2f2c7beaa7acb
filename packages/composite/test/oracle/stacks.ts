// Programs for the progress property: resources that need each other without a true cycle, and guards that point
// either way. A resource needs only those before it, and exists on a condition about those before it.

const API = 'example.org/v1'

/** How a resource (`@`) can need a target (`&`, whose key is `KEY`), for each kind of target. */
const NEEDS = {
  Thing: [
    '@.spec.forProvider.KEYId = &.status.atProvider.id',
    '@.spec.forProvider.KEYUrl = `https://${&.connection.host}`',
    "@.spec.forProvider.KEYKey = &.status.atProvider.kmsKey ?? 'none'",
    "@.spec.forProvider.KEYIdRef = { name: 'name-KEY' }",
    '@.spec.forProvider.KEYIdRefs = [{ name: &.metadata.name }]',
    "@.spec.forProvider.KEYRule = [{ peerIdRef: { name: 'name-KEY' } }]",
    "@.spec.forProvider.KEYIdSelector = { matchLabels: { role: 'KEY' } }",
    '@.spec.forProvider.KEYIdSelector = { matchControllerRef: true }',
    '@.spec.forProvider.KEYName = &.metadata.name',
    "@.spec.forProvider.KEYName = 'name-KEY'",
    "@.spec.forProvider.KEYSecretRef = { name: 'written-by-KEY', key: 'host' }",
  ],
  Secret: [
    "@.spec.forProvider.KEYSecretRef = { name: 'name-KEY', key: 'tier' }",
    "@.spec.forProvider.KEYSecretRef = { name: &.metadata.name, key: 'tier' }",
  ],
  ProviderConfig: ["@.spec.providerConfigRef = { kind: 'ProviderConfig', name: 'name-KEY' }"],
}

/** Tests that hold once the source (`&`) is ready. */
const TESTS = [
  '&.status.atProvider.id',
  "&.status.atProvider.state === 'available'",
  '&.status.atProvider.zones.length > 0',
  "'id' in &.status.atProvider",
  '&.connection.host',
  '&.ready',
  '&.conditions.Ready?.status',
]

/** Ways in which a test decides a field (`@`). Each has a value while the test is open, so none is a true cycle. */
const GUARDS = [
  "if (TEST) @ = 'on'",
  "@ = 'off'; if (TEST) @ = 'on'",
  "if (!(TEST)) @ = 'waiting'",
  "if (TEST) @ = 'on'; else @ = 'off'",
  "{ let mode = 'off'; if (TEST) mode = 'on'; @ = mode }",
  'for (const zone of &.status.atProvider.zones) @ = zone',
  "{ const box = { size: 'small' }; if (TEST) kit.enlarge(box); @ = box.size }",
  "{ const next = kit.counter(); if (TEST) next(); @ = 'n' + next() }",
  '{ const policy = new kit.Policy(); for (const zone of &.status.atProvider.zones) policy.allow(zone); @ = policy.toJSON() }',
]

/** Ways to go no further until a source is ready. */
const BARRIERS = [
  'if (!(TEST)) return',
  'if (!(TEST)) return',
  "if (!&.status.atProvider.id) throw new Error('not yet')",
  "if (!&.status.atProvider.id) this.events.fatal('NotYet', 'not yet')",
  'kit.insist(&.status.atProvider.id)',
]

const statement = (code) => ({ kind: 'Statement', parts: [`${code};\n`] })

/** A program as a tree, with the keys that it may compose. */
export function generateStack(random) {
  const count = random.between(2, 6)
  const resources = Array.from({ length: count }, (_, index) => ({
    key: `r${index}`,
    kind:
      index === 0 || index === count - 1
        ? 'Thing'
        : random.pick(['Thing', 'Thing', 'Thing', 'Secret', 'ProviderConfig']),
  }))
  // A Secret or a provider config can also come before all else.
  if (random.chance(0.3)) resources.unshift({ key: 'base', kind: random.pick(['Secret', 'ProviderConfig']) })

  const steps = [[]]
  const before = []
  let isStopped = false
  for (const left = [...resources]; left.length > 0; ) {
    const sources = before.filter(({ kind }) => kind === 'Thing')
    const parts = () => steps.at(-1)
    if (sources.length > 0 && random.chance(0.25)) {
      const resource = { ...left.shift(), isConditional: true }
      const test = fill(random, '(TEST)', random.pick(sources))
      parts().push(`if ${test} {\n`, ...groupOf(random, [resource], before), '}\n')
      before.push(resource)
      continue
    }
    if (sources.length > 0 && random.chance(0.5)) {
      parts().push(statement(fill(random, random.pick(BARRIERS), random.pick(sources))))
      isStopped = true
    } else if (before.length > 0 && !isStopped && steps.length === 1 && random.chance(0.5)) steps.push([])
    const group = left.splice(0, random.between(1, 4))
    parts().push(...groupOf(random, group, before))
    before.push(...group)
  }
  const stepOf = (parts) => ({
    kind: 'Step',
    parts: ['export default class extends BaseComposite {\ncompose() {\n', ...parts, '}\n}'],
  })
  return { keys: resources.map(({ key }) => key), tree: { kind: 'Program', parts: steps.map(stepOf) } }
}

const handleOf = ({ key }) => `this.resources.${key}`

function fill(random, form, source, subject = '') {
  return form
    .replace('TEST', random.pick(TESTS))
    .replaceAll('&.', `${handleOf(source)}.`)
    .replaceAll('KEY', source.key)
    .replaceAll('@', subject)
}

/** Starts some resources in any order, and then writes their needs and guards in any order. */
function groupOf(random, group, before) {
  const all = [...before, ...group]
  const sources = all.filter(({ kind }) => kind === 'Thing')
  const statements = []
  for (const resource of group) {
    const earlier = all.slice(0, all.indexOf(resource))
    const targets = resource.kind === 'Thing' ? random.some(earlier, random.between(0, 2)) : []
    for (const target of targets)
      statements.push(fill(random, random.pick(NEEDS[target.kind]), target, handleOf(resource)))
  }
  const subjects = group[0].isConditional ? group : all.filter(({ isConditional }) => !isConditional)
  for (let left = sources.length > 0 ? random.between(0, 3) : 0; left > 0; left--) {
    const subject = random.pick(subjects)
    const place = `${handleOf(subject)}.${subject.kind === 'Thing' ? 'spec.forProvider' : 'metadata.labels'}`
    statements.push(fill(random, random.pick(GUARDS), random.pick(sources), `${place}.mode${all.length}${left}`))
  }
  return [
    ...random.some(group, group.length).map(startOf),
    ...random.some(statements, statements.length).map(statement),
  ]
}

/** Every resource has a `tier` from the XR, by which a test can break it and repair it. */
function startOf({ key, kind }) {
  const tier = `this.spec.tiers.${key}`
  const content = {
    Thing: `r.spec = { forProvider: { tier: ${tier} }, writeConnectionSecretToRef: { name: 'written-by-${key}' } }`,
    Secret: `r.data = { tier: Base64.encode(${tier}) }`,
    ProviderConfig: `r.spec = { tier: ${tier} }`,
  }[kind]
  const start = `this.resources.${key}('${kind === 'Secret' ? 'v1' : API}', '${kind}')`
  return `{ const r = ${start}; r.metadata = { name: 'name-${key}', labels: { role: '${key}' } }; ${content} }\n`
}
