import { types } from 'node:util'
import { Loader } from '@crossweave/compiler'
import { type FunctionRequest, type FunctionResponse, fatalResponse, Severity } from '@crossweave/proto'
import { isUnknown, Label, operations, raw } from '@crossweave/tracking'
import { instantiate } from '../base-composite.ts'
import { guessesOf } from '../finish/draft.ts'
import { finish } from '../finish/finish.ts'
import { conditionsOf } from '../finish/xr.ts'
import { subjectOf } from '../members/subject.ts'
import { Pass, type PassOptions } from '../pass.ts'
import { describeError, noteLatest } from './errors.ts'
import { findClass, StepError } from './find-class.ts'
import { Scope } from './scope.ts'
import { Timers } from './timers.ts'

// The operations add frames of their own, above the script's.
const STACK_FRAMES = 50

/** Runs a script once. Its faults become a fatal result. */
export async function runPass(request: FunctionRequest, options: PassOptions): Promise<FunctionResponse> {
  const scope = Scope.take()
  Error.stackTraceLimit = scope.realm.global.Error.stackTraceLimit = Math.max(Error.stackTraceLimit, STACK_FRAMES)
  let pass: Pass | undefined
  try {
    pass = new Pass(request, options, scope.realm)
    noteLatest(pass)
    const failure = await run(pass, scope)
    const failed = failure !== undefined || pass.results.some(({ severity }) => severity === Severity.FATAL)
    if (failed && !options.signal?.aborted && lacksAnswer(pass)) return finish(abandon(pass))
    if (failure !== undefined) throw failure.error
    return finish(pass)
  } catch (error) {
    const response = fatalResponse(request, error instanceof StepError ? error.message : describeError(error, pass))
    if (pass === undefined) return response
    return { ...response, results: [...pass.results, ...response.results], conditions: conditionsOf(pass) }
  } finally {
    pass?.t.close('compose() has ended: await all that it starts')
    pass?.resources.clear()
    scope.release()
  }
}

async function run(pass: Pass, scope: Scope): Promise<{ error: unknown } | undefined> {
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
  scope.running = { pass, timers, fail }
  signal?.addEventListener('abort', abort)
  let ended = false
  const composing = compose(pass, scope)
    .catch(fail)
    .then(() => {
      ended = true
    })
  await Promise.race([composing, failed])
  signal?.removeEventListener('abort', abort)
  // Code that is still running must not find another XR's globals.
  if (!ended) scope.realm.dirty = true
  pass.t.control = Label.NONE
  const leftover = timers.stop()
  // A guess may have skipped the code that waits for the timer.
  return failure ?? (leftover && pass.t.guesses.size === 0 ? { error: leftover } : undefined)
}

async function compose(pass: Pass, scope: Scope): Promise<void> {
  const { t, options } = pass
  const { script } = options
  const loader = pass.once('loader', () => new Loader(t, options.modules, (specifier) => scope.provided(specifier)))
  const module = 'source' in script ? loader.runInline(script.source) : loader.load(script.module, undefined, 'import')
  if (module.finished !== undefined) await module.finished
  const composite = instantiate(pass, findClass(module, script))
  const method = operations.get(t, composite, 'compose')
  if (typeof raw(method) !== 'function') throw new StepError('The class has no compose() method')
  const returned = operations.call(t, method, composite, [])
  const result = raw(returned)
  if (types.isGeneratorObject(result)) throw new StepError('compose() is a generator, which would never run')
  const value = isUnknown(returned) ? returned : await result
  // When compose() itself stops, all the rest is missing, even if it had written nothing yet.
  if (t.rescued !== undefined && isUnknown(value)) t.interruptions.push(t.rescued)
}

/** Whether the script went on without an answer that the host is about to give. A fatal result would forestall it. */
function lacksAnswer(pass: Pass): boolean {
  return pass.awaitsHost && guessesOf(pass).some((source) => 'requirement' in subjectOf(source).target)
}

/** Drops what a script wrote before it failed, and keeps what it asked for. */
function abandon(failed: Pass): Pass {
  const pass = new Pass(failed.request, failed.options, failed.t.realm)
  for (const source of guessesOf(failed)) pass.t.guesses.add(source)
  for (const [name, requirement] of failed.requirements) pass.requirements.set(name, requirement)
  for (const [name, schema] of failed.schemas) pass.schemas.set(name, schema)
  return pass
}
