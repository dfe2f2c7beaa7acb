import { EXTRA_RESOURCES_KEY } from '@crossweave/graph'
import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import { Failure } from './failure.ts'
import { Subject } from './subject.ts'

/** The objects that function-extra-resources left in the context. */
export function readExtraResources(context: LazyStruct | undefined): Subject[] {
  const lists = context?.get(EXTRA_RESOURCES_KEY)
  if (lists === undefined) return []
  if (!(lists instanceof LazyStruct)) throw new Failure(`unexpected extra-resources type: ${goType(lists)}`)
  return lists.entries().flatMap(([into, list]) => {
    const unexpected = (place: string, value: LazyValue) =>
      new Failure(`unexpected extra-resources value type for ${place}: ${goType(value)}`)
    if (!(list instanceof LazyList)) throw unexpected(into, list)
    return Array.from(list, (object, index) => {
      if (!(object instanceof LazyStruct)) throw unexpected(`${into} [${index}]`, object)
      return new Subject(keyOf(into, object), object)
    })
  })
}

function keyOf(into: string, object: LazyStruct): string {
  const parts = (object.stringAt('apiVersion') ?? '').split('/')
  const group = parts.length === 2 ? parts[0] : ''
  // Kubernetes gives no kind for an apiVersion that it cannot parse.
  const kind = parts.length > 2 ? '' : object.stringAt('kind')
  const [namespace, name] = [object.stringAt('metadata', 'namespace'), object.stringAt('metadata', 'name')]
  return ['extra-resource', into, group, kind, namespace, name].join('.')
}

function goType(value: LazyValue): string {
  if (value === null) return '<nil>'
  if (value instanceof LazyList) return '[]interface {}'
  if (value instanceof LazyStruct) return 'map[string]interface {}'
  if (typeof value === 'number') return 'float64'
  return typeof value === 'string' ? 'string' : 'bool'
}
