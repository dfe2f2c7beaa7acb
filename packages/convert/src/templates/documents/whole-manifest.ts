// A document whose kind or key shows only when it is written, as with `toYaml` of a whole object.
import { assign, call, constant, field, helper, literal, name, path, run, THIS } from '../../code/build.ts'
import type { Expression, Statement } from '../../code/syntax.ts'
import { ANY } from '../../code/types.ts'
import { NAME_ANNOTATION } from '../functions/crossplane.ts'
import { refuse } from '../refusal.ts'
import { isVolatile } from '../values/live.ts'
import { LOOSE } from '../values/types.ts'
import type { Site } from '../yaml/site.ts'
import { READY_ANNOTATION, truthOf } from './resource.ts'

export function composeManifest(value: Expression, { conversion, document }: Site): Statement {
  if (isVolatile(value)) refuse('a random value or the time cannot be kept in a document whose key is not written out')
  const names = conversion.step.names.child()
  const [manifest, annotations, key, resource] = ['manifest', 'annotations', 'key', 'resource'].map((wish) =>
    names.variable(wish),
  ) as [string, string, string, string]
  const own = (annotation: string) => path(name(resource), 'metadata', 'annotations', annotation)
  const missing = literal(`A manifest lacks the annotation ${NAME_ANNOTATION}`)
  const body = [
    constant(annotations, field(name(manifest, { ...ANY, optional: false }), 'metadata', 'annotations')),
    constant(key, call(helper('Go', 'must'), [field(name(annotations), NAME_ANNOTATION), missing])),
    constant(resource, path(THIS, 'resources', name(key))),
    assign(path(name(resource), 'desired'), name(manifest)),
    assign(path(name(resource), 'ready'), truthOf(path(name(annotations), READY_ANNOTATION))),
    ...[NAME_ANNOTATION, READY_ANNOTATION].map((each) =>
      run({ kind: 'unary', operator: 'delete', operand: own(each) }),
    ),
  ]
  conversion.note(
    'the key of this document is known only when it is written, so the script reads it from the annotation',
    document.line,
  )
  const method = {
    kind: 'function' as const,
    name: 'add manifest',
    parameters: [{ pattern: manifest, annotation: LOOSE }],
    body,
  }
  return run(conversion.callMethod(method, [value], ANY))
}
