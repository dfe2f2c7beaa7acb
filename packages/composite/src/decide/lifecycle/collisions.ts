import { type Instance, isSameKind } from '@crossweave/graph'
import { type JsonObject, LazyStruct } from '@crossweave/proto'
import { formatFieldPath, getField } from '@crossweave/resource'
import { EXTERNAL_NAME, type Path } from '../../reads.ts'

const CONNECTION_SECRET: Path = ['spec', 'writeConnectionSecretToRef']
const WRAPPED: Path = ['spec', 'forProvider', 'manifest']

/** The field in which a new object would have a name that a live one has. */
export function collisionWith(
  json: JsonObject,
  { object }: Instance,
  xrNamespace: string | undefined,
): string | undefined {
  const isTaken = (path: Path) => getField(json, path) !== undefined && getField(json, path) === object.at(...path)
  const isNamesake = (meta: Path) =>
    isTaken([...meta, 'name']) &&
    (getField(json, [...meta, 'namespace']) ?? xrNamespace) === (object.at(...meta, 'namespace') ?? xrNamespace)
  const isOfKind = isSameKind(LazyStruct.from({ apiVersion: json.apiVersion, kind: json.kind }), object)
  const collisions: [Path, boolean][] = [
    [['metadata', 'name'], isOfKind && (xrNamespace ? isTaken(['metadata', 'name']) : isNamesake(['metadata']))],
    [EXTERNAL_NAME, isOfKind && isTaken(EXTERNAL_NAME)],
    [[...CONNECTION_SECRET, 'name'], isNamesake(CONNECTION_SECRET)],
    [[...WRAPPED, 'metadata', 'name'], isTaken([...WRAPPED, 'kind']) && isNamesake([...WRAPPED, 'metadata'])],
  ]
  const [path] = collisions.find(([, collides]) => collides) ?? []
  return path && formatFieldPath(path)
}

/** Whether two live objects manage one thing in the cloud, so that to delete either would delete it. */
export function areTwins(a: Instance, b: Instance): boolean {
  const paths = [...['arn', 'selfLink', 'id'].map((field) => ['status', 'atProvider', field]), EXTERNAL_NAME]
  const path = paths.find((one) => a.object.stringAt(...one) && b.object.stringAt(...one))
  return (
    path !== undefined && isSameKind(a.object, b.object) && a.object.stringAt(...path) === b.object.stringAt(...path)
  )
}
