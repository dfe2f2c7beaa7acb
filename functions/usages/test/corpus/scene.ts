import { createHash } from 'node:crypto'
import { formatFieldPath } from '@crossweave/resource'

const EXTERNAL_NAME = 'crossplane.io/external-name'
const hex = (...seed) => createHash('sha256').update(seed.join()).digest('hex').slice(0, 17)
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())
const groupOf = ({ apiVersion }) => apiVersion.split('/')[0]

/**
 * One example file as an XR's resources, once the provider has reconciled them. `links` are the answers, and
 * `answered` the fields that were resolved. Ids follow the provider's templates, and are otherwise made up so as to say
 * nothing of a kind. With `ids: 'names'` every external name is the object's name, so namesakes share it.
 */
export function reconcile(provider, { file, objects }, ids) {
  // A few examples set up another cloud, for whose kinds this provider has no answers.
  const own = objects.filter((object) => provider.kindOf(object) || !object.spec?.forProvider)
  const desired = Object.fromEntries(own.map((object, i) => [`r${i}`, structuredClone(object)]))
  for (const object of Object.values(desired)) delete object.status
  for (const { metadata } of ids === 'names' ? Object.values(desired) : []) {
    metadata.annotations = { [EXTERNAL_NAME]: metadata.name, ...metadata.annotations }
  }
  const observed = structuredClone(desired)
  const links = []
  const answered = []
  const started = new Set()

  function settle(key) {
    const object = observed[key]
    const kind = provider.kindOf(object)
    if (started.has(key) || !kind || !object.spec) return
    started.add(key)
    object.spec.forProvider ??= {}
    identify(key, kind.naming)
    for (const resolver of kind.resolvers) {
      for (const [parent, path] of parentsAt(object.spec, resolver.parent, ['spec']))
        resolve(key, resolver, parent, path)
    }
    // An id's template may need a resolved parameter.
    identify(key, kind.naming)
    const echoed = Object.entries(object.spec.forProvider).filter(([field]) => !/(Refs?|Selector)$/.test(field))
    object.status.atProvider = { ...Object.fromEntries(echoed), ...object.status.atProvider }
  }

  function identify(key, naming) {
    const object = observed[key]
    const opaque = `x-${hex(file, key)}`
    const [, nameField, template] = naming.match(/TemplatedStringAsIdentifier\("(\w*)", "([^"]+)"\)/) ?? []
    const isPlain = /(Name|Parameter)AsIdentifier/.test(naming)
    const isNamed = ids === 'names' || isPlain || /TemplatedStringAsIdentifier\("\w/.test(naming)
    const name = desired[key].metadata.annotations?.[EXTERNAL_NAME] ?? (isNamed ? object.metadata.name : opaque)
    const templated = template && render(template, String(name), object.spec.forProvider)
    const id = ids === 'names' ? opaque : (templated ?? (isPlain || !isNamed ? name : opaque))
    const external = ids !== 'names' && template && !nameField && !template.includes('external_name') ? id : name
    object.metadata.annotations = { ...object.metadata.annotations, [EXTERNAL_NAME]: external }
    const arn = groupOf(object).includes('.aws.') ? { arn: `arn:aws:x:us-west-1:123456789012:${hex(opaque)}` } : {}
    object.status = {
      conditions: [{ type: 'Ready', status: 'True' }],
      atProvider: { ...object.status?.atProvider, id, ...arn },
    }
  }

  function extract(key, code) {
    settle(key)
    const { metadata, spec, status } = observed[key]
    if (code.includes('ExternalName')) return metadata.annotations[EXTERNAL_NAME]
    if (/ResourceID|TerraformID/.test(code)) return status.atProvider.id
    if (code.includes('ARNExtractor')) return status.atProvider.arn
    const [, param, inStatus] = code.match(/ExtractParamPath\("(.+)", (true)?/) ?? []
    const field = param ? camel(param) : code.includes('SelfLink') ? 'selfLink' : 'output'
    const holder = param && !inStatus ? spec.forProvider : status.atProvider
    holder[field] ??= field === 'name' ? metadata.annotations[EXTERNAL_NAME] : `x-${hex(file, key, field)}`
    return holder[field]
  }

  function resolve(by, resolver, parent, path) {
    const { namespace } = observed[by].metadata
    const ofKind = Object.keys(observed).filter((key) => {
      const { kind, spec } = observed[key]
      return (
        key !== by &&
        spec &&
        kind === resolver.kind &&
        groupOf(observed[key]) === resolver.group &&
        provider.kindOf(observed[key])
      )
    })
    const inNamespace = (key, wanted = namespace) =>
      !resolver.group.includes('.m.') || observed[key].metadata.namespace === wanted
    const link = (of) => links.push({ by, of, path, resolver })
    const selector = parent[resolver.selector]
    let refs = [parent[resolver.ref] ?? []].flat()

    // A provider resolves nothing for a field that has a value.
    if (refs.length === 0 && parent[resolver.value] !== undefined) return
    if (refs.length === 0 && selector) {
      const labels = Object.entries(selector.matchLabels ?? {})
      refs = ofKind
        .filter((key) => inNamespace(key, selector.namespace))
        .map((key) => observed[key].metadata)
        .filter((metadata) => labels.every(([label, value]) => metadata.labels?.[label] === value))
        .map(({ name }) => ({ name, ...(selector.namespace && { namespace: selector.namespace }) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .slice(0, resolver.many ? undefined : 1)
    }
    if (refs.length === 0) return
    answered.push(...[resolver.value, resolver.ref].map((field) => `${by} ${formatFieldPath([...path, field])}`))
    const values = refs.map(({ name, namespace }) => {
      const key = ofKind.find((key) => observed[key].metadata.name === name && inNamespace(key, namespace))
      if (!key) return resolver.extract.includes('ExternalName') ? name : `x-${hex('outside', name, resolver.kind)}`
      link(key)
      return extract(key, resolver.extract)
    })
    parent[resolver.ref] = resolver.many ? refs : refs[0]
    parent[resolver.value] ??= resolver.many ? values : values[0]
  }

  for (const key of Object.keys(observed)) settle(key)
  return { file, desired, observed, links, answered }
}

function render(template, name, parameters) {
  return template
    .replace(/\{\{ if .*?\{\{ else \}\}(.*?)\{\{ end \}\}/g, '$1')
    .replace(/\{\{ *(.*?) *\}\}/g, (_, variable) => {
      if (variable === '.external_name') return name
      return parameters[camel(variable.replace('.parameters.', ''))] ?? 'p0'
    })
}

/** Each object at a path, through lists, with its own path. */
function parentsAt(value, steps, path) {
  if (Array.isArray(value)) return value.flatMap((item, i) => parentsAt(item, steps, [...path, i]))
  if (typeof value !== 'object' || value === null) return []
  return steps.length === 0 ? [[value, path]] : parentsAt(value[steps[0]], steps.slice(1), [...path, steps[0]])
}
