import { marked, operations, type Path, raw, type Source, write } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { rootOf } from './subject.ts'

/** Where a Secret holds its data. kubectl apply leaves a copy in the annotation. */
export const SECRET_PATHS: readonly Path[] = [
  ['data'],
  ['stringData'],
  ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'],
]

type Members = Record<string, unknown>

/** Notes the text of a Secret's data, to keep it out of messages even if its label is lost. */
export function noteSecretText(pass: Pass, data: unknown): void {
  for (const text of Object.values(data ?? {})) {
    if (typeof text === 'string') pass.secrets.add(text).add(Buffer.from(text, 'base64').toString())
  }
}

/** Makes secret the data of a Secret that is wrapped in an observed object, as in provider-kubernetes' Object. */
export function hideWrappedSecret(pass: Pass, object: object, source: Source): boolean {
  const { apiVersion, kind, data, stringData } = object as Members
  if (kind !== 'Secret' || apiVersion !== 'v1') return false
  for (const path of SECRET_PATHS) source.at(path).secret = true
  for (const part of [data, stringData]) noteSecretText(pass, part)
  return true
}

/** Labels the data of every Secret in something that earlier steps wrote. `where` names that for messages. */
export function hideSecretsIn<T>(pass: Pass, root: T, where: string): T {
  const { t } = pass
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return
    const object = value as Members
    if (object.kind !== 'Secret' || object.apiVersion !== 'v1') {
      Object.values(object).forEach(visit)
      return
    }
    const source = rootOf({ requirement: `a Secret in ${where}` }, undefined, true, true)
    for (const path of SECRET_PATHS) {
      const holder = path.slice(0, -1).reduce<Members | undefined>((part, key) => part?.[key] as Members, object)
      const key = path.at(-1) as string
      const content = holder?.[key]
      if (holder === undefined || content == null) continue
      if (typeof content === 'object') noteSecretText(pass, content)
      const places =
        typeof content === 'object'
          ? Object.keys(content).map((name) => [content, name] as const)
          : [[holder, key] as const]
      for (const [container, name] of places) {
        const text = operations.get(t, container, name)
        if (raw(text) != null) write(t, container, name, marked(text, source.at(path).label()))
      }
    }
  }
  visit(root)
  return root
}
