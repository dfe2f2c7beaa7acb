import { types } from 'node:util'
import type { Loader } from '@crossweave/compiler'
import { isUnknown, operations, raw, START } from '@crossweave/tracking'
import { instantiate } from '../base-composite.ts'
import type { Members } from '../members/members.ts'
import { StepError } from '../step-error.ts'
import { findClass } from './find-class.ts'
import type { Scope } from './scope.ts'
import { Timers } from './timers.ts'

/** Runs a script to its end, and gives its error if it fails. */
export async function runScript(
  members: Members,
  scope: Scope,
  loader: Loader,
): Promise<{ error: unknown } | undefined> {
  const { pass } = members
  const { signal } = pass.options
  let fail!: (error: unknown) => void
  let failure: { error: unknown } | undefined
  const failed = new Promise<void>((resolve) => {
    fail = (error) => {
      failure ??= { error }
      resolve()
    }
  })
  const abort = () =>
    fail(new StepError(types.isNativeError(signal?.reason) ? signal.reason.message : String(signal?.reason)))
  const timers = new Timers(pass, fail)
  scope.start(members, timers, fail)
  signal?.addEventListener('abort', abort)
  let ended = false
  const composing = compose(members, loader)
    .catch(fail)
    .then(() => {
      ended = true
    })
  await Promise.race([composing, failed])
  signal?.removeEventListener('abort', abort)
  // Code that is still running must not find another XR's globals.
  if (!ended) scope.realm.dirty = true
  pass.t.restore(START)
  const leftover = timers.stop()
  // A guess may have skipped the code that waits for the timer.
  return failure ?? (leftover && pass.t.doubts.guesses.size === 0 ? { error: leftover } : undefined)
}

async function compose(members: Members, loader: Loader): Promise<void> {
  const { t, options } = members.pass
  const { script } = options
  const module = 'source' in script ? loader.runInline(script.source) : loader.load(script.module, undefined, 'import')
  if (module.finished !== undefined) await module.finished
  const composite = instantiate(members, findClass(module, script))
  const method = operations.get(t, composite, 'compose')
  if (typeof raw(method) !== 'function') throw new StepError('The class has no compose() method')
  const returned = operations.call(t, method, composite, [])
  if (types.isGeneratorObject(raw(returned))) throw new StepError('compose() is a generator, which would never run')
  if (!isUnknown(returned)) await raw(returned)
}
