import { InputError } from '@crossweave/pipeline/files'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import {
  assign,
  binary,
  call,
  commented,
  constant,
  literal,
  path,
  THIS,
  typeOf,
  UNDEFINED,
  when,
} from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { type Context, type Entry, overlap, type Patch } from './model.ts'
import type { PatchSets } from './patch-sets.ts'
import { EXTERNAL_NAME, readEnvironment, readLive, readValue, valueOfPatch } from './sources.ts'
import type { Locate } from './statements.ts'
import type { Status } from './status.ts'
import { Target } from './target.ts'
import { type Branch, emptyTree, treeOf } from './tree.ts'
import { known, orElse, testOf, unknown, type Value } from './value.ts'

/** Top-level fields that are also members of a resource in a script. */
const MEMBERS = `name status observed desired externalName conditions connection connectionBytes ready autoReady usages
  unknownsFatal protect movedFrom ignoreChanges replaceOn addDependency setReadyCondition`.split(/\s+/)

/** The statements that compose one resource. */
export function composeResource(
  entry: Entry,
  resource: Expression,
  status: Status,
  sets: PatchSets,
  context: Context,
): Statement[] {
  const tree = baseOf(entry, context)
  const locate = locateIn(resource)
  const target = new Target(tree, locate, context, entry.base ? [] : [[]])
  const last: (() => void)[] = []
  for (const [index, { patch, use }] of entry.patches.entries()) {
    if (use && sets.isFunction(use.set)) {
      if (entry.patches[index - 1]?.use !== use) sets.call(use, resource, target)
      continue
    }
    if (use && entry.patches[index - 1]?.use !== use)
      entry.comments.push(...use.set.comments.splice(0), ...use.comments)
    if (patch.to === 'environment') {
      writeEnvironment(patch, entry, resource, target, context)
    } else if (patch.to === 'composed') {
      const value = valueFor(patch, entry, status, context)
      if (value) target.write(patch, value)
      const finish = () => value && mergeWithLive(patch, value, resource, target, context)
      if (!isChangedLater(entry, index)) finish()
      else last.push(finish, () => value?.mayFail && target.add(holdFor(value, patch, locate), []))
    }
  }
  for (const finish of last) finish()

  const { apiVersion, kind } = entry.base ?? {}
  const start = entry.base
    ? call(path(THIS, 'resource'), [entry.key, String(apiVersion ?? ''), String(kind)].map(literal))
    : path(THIS, 'resources', entry.key)
  return [commented(constant(codeOf(resource), start), entry.comments), ...target.statements(0)]
}

export function valueFor(patch: Patch, entry: Entry, status: Status, context: Context): Value | undefined {
  const read = (keys: FieldPath) =>
    patch.from === 'environment' ? readEnvironment(keys, context) : status.read(keys, entry, patch)
  return valueOfPatch(patch, read, context)
}

export function locateIn(resource: Expression): Locate {
  return (keys) => {
    if (formatFieldPath(keys) === formatFieldPath(EXTERNAL_NAME)) return path(resource, 'externalName')
    return MEMBERS.includes(String(keys[0])) ? path(resource, 'desired', ...keys) : path(resource, ...keys)
  }
}

export function isChangedLater({ patches }: Entry, index: number): boolean {
  const target = patches[index]?.patch.target ?? []
  return patches.slice(index + 1).some(({ patch }) => patch.to === 'composed' && overlap(patch.target, target))
}

/** Resources mode merges what it is about to apply into what is live, which keeps what a provider has added. */
export function mergeWithLive(
  patch: Patch,
  value: Value,
  resource: Expression,
  target: Target,
  { step }: Context,
): void {
  if (!patch.liveMerge) return
  target.mergeInto(
    patch,
    known(path(resource, 'observed', ...patch.target)),
    patch.liveMerge,
    typeOf(value.expression).schema,
  )
  step.note(
    'mergeOptions also merge with the live resource, so the script reads known(….observed.…). Take that out where only the XR should count',
  )
}

function baseOf({ base, at, comments }: Entry, context: Context): Branch {
  if (!base) return emptyTree()
  const { step, dialect } = context
  if (!base.kind || typeof base.kind !== 'string')
    throw new InputError('this base has no kind', step.source.placeOf([...at, 'base']))
  const tree = treeOf(base, [...at, 'base'], context) as Branch
  comments.push(...tree.comments.splice(0))
  for (const key of ['apiVersion', 'kind']) {
    comments.push(...(tree.children.get(key)?.comments ?? []))
    tree.children.delete(key)
  }
  const metadata = tree.children.get('metadata')
  if (dialect === 'function' || !metadata || !('children' in metadata)) return tree
  const ignored = ['name', 'namespace', 'generateName'].filter((key) => metadata.children.delete(key))
  for (const key of ignored)
    step.note(`Resources mode ignores metadata.${key} in a base, so the script does not set it`)
  // Crossplane gives every resource metadata of its own.
  metadata.isGiven = false
  if (metadata.children.size === 0) tree.children.delete('metadata')
  return tree
}

/** The function reads the live resource. Resources mode reads it as the patches so far have left it. */
function writeEnvironment(patch: Patch, entry: Entry, resource: Expression, target: Target, context: Context): void {
  const isLive = context.dialect === 'function'
  const read = (keys: FieldPath) =>
    isLive ? readLive(entry, resource, keys, context) : readValue(path(resource, 'desired', ...keys), context)
  const environment = environmentTarget(context)
  environment.write(patch, valueOfPatch(patch, read, context) as Value)
  for (const statement of environment.statements(0)) target.add(statement, [[]])
}

export function environmentTarget(context: Context): Target {
  return new Target(
    emptyTree(),
    (keys) => path(THIS, 'environment', ...keys),
    context,
    [[]],
    (keys) => orElse(readEnvironment(keys, context)),
  )
}

/** A patch that fails holds its resource back, even if a later one writes the same field. */
function holdFor(value: Value, { target, sources }: Patch, locate: Locate): Statement {
  const [test, fails] = [testOf(value), binary(known(value.expression), '===', UNDEFINED)]
  const field = target.includes('*') ? target.slice(0, target.indexOf('*')) : target
  return when(test ? binary(test, '&&', fails) : fails, [
    assign(locate(field), unknown(sources.map(formatFieldPath).join(' and '))),
  ])
}
