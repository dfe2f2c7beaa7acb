import { getField, type KubeObject, type ObjectKey } from '@crossweave/resource'
import { connectionSecretKey } from '../host/connection.ts'
import { identityOf } from '../host/store.ts'
import { textAt } from '../json.ts'
import { isSecretPlace, secretsIn } from '../secrets/by-shape.ts'
import { SecretTexts } from '../secrets/by-text.ts'
import { MASK } from '../secrets/hide.ts'
import { leavesOf } from '../secrets/paths.ts'
import { dataOf } from '../secrets/trace.ts'
import type { Cause } from './model.ts'
import type { Survey } from './survey.ts'

const URL_PASSWORD = /(?<=:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*?(-----END [A-Z ]*-----|$)/g

/** A provider may quote what it was given. Messages are searched for the secrets that the failing objects hold or refer to. */
export async function maskMessages(survey: Survey, causes: readonly Cause[]): Promise<Cause[]> {
  const quoting = new Set(causes.filter(({ message }) => message).map(({ object }) => identityOf(object)))
  if (quoting.size === 0) return [...causes]
  const nodes = [...survey.nodes.values()]
  // An XR's pipeline has seen the connection details of all that it composes.
  const failing = nodes.filter(({ at }) => quoting.has(identityOf(at))).flatMap((node) => [node, ...node.children])
  const objects = failing.flatMap(({ object }) => object ?? [])
  const keys = new Map(objects.flatMap(secretKeysOf).map((key) => [identityOf(key), key]))
  const secrets = await Promise.all([...keys.values()].map((key) => survey.read(key)))

  const texts = new SecretTexts()
  for (const { object = {} } of [...nodes, ...secrets])
    for (const text of secretsIn(object).flatMap(dataOf)) texts.add(text)
  for (const object of objects) {
    for (const [path, value] of leavesOf(object.spec, ['spec']))
      if (typeof value === 'string' && isSecretPlace(object, path)) texts.add(value)
  }
  const masked = (message: string) =>
    texts.replaceIn(message, MASK).replace(URL_PASSWORD, MASK).replace(PRIVATE_KEY, MASK)
  return causes.map((cause) => ({ ...cause, ...(cause.message && { message: masked(cause.message) }) }))
}

function secretKeysOf(object: KubeObject): ObjectKey[] {
  const references = leavesOf(object.spec, ['spec']).flatMap(([path, name]) => {
    const at = path.slice(0, -1)
    const field = String(at.findLast((segment) => typeof segment === 'string'))
    if (path.at(-1) !== 'name' || !/secret(Key)?Refs?$/i.test(field) || !/^[a-z0-9][-a-z0-9.]*$/.test(String(name)))
      return []
    const namespace = textAt(getField(object, at), 'namespace') ?? object.metadata.namespace
    return namespace ? { apiVersion: 'v1', kind: 'Secret', name: String(name), namespace } : []
  })
  return [...references, connectionSecretKey(object) ?? []].flat()
}
