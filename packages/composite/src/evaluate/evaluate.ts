import { Loader } from '@crossweave/compiler'
import type { Condition, Result } from '@crossweave/proto'
import { caughtRefusal, conclude, interrupt, Label, type Model, Tracker } from '@crossweave/tracking'
import type { Evaluation } from '../evaluation.ts'
import type { KeyView } from '../lifecycle/key-view.ts'
import { modelHelpers } from '../members/helper-models.ts'
import { Members } from '../members/members.ts'
import { subjectOf } from '../members/subject.ts'
import type { PassOptions } from '../options.ts'
import { Pass } from '../pass.ts'
import { describeError, noteLatest } from '../run/errors.ts'
import { runScript } from '../run/run-script.ts'
import { Scope } from '../run/scope.ts'
import { StepError } from '../step-error.ts'
import { causesOf, softenFatalResults } from './causes.ts'
import { composeConnectionSecret } from './connection-secret.ts'
import { Doubts } from './doubts.ts'
import { Edges } from './edges.ts'
import { composeGeneratedSecrets } from './generated-secrets.ts'
import { requirementsOf } from './requirements.ts'
import { evaluateResources } from './resources.ts'
import { withholdSecretsReadBack } from './secrets-read-back.ts'
import { carriedReadiness, conditionsOf, evaluateComposite, evaluateOutputs, readinessOfXr, ttlOf } from './xr.ts'

// The operations add frames of their own, above the script's.
const STACK_FRAMES = 50

/** A script that failed whatever the missing fields turn out to be, with what it had reported by then. */
export class Failure {
  constructor(
    readonly message: string,
    readonly results: Result[] = [],
    readonly conditions: Condition[] = [],
  ) {}
}

/** Runs a script, and turns what it wrote into plain data. This is the only half of a pass that knows of tracking. */
export async function evaluate(view: KeyView, options: PassOptions): Promise<Evaluation | Failure> {
  const scope = Scope.take()
  Error.stackTraceLimit = scope.realm.global.Error.stackTraceLimit = Math.max(Error.stackTraceLimit, STACK_FRAMES)
  const models = new Map<object, Model>()
  const t = new Tracker(scope.realm, models)
  // It keeps the modules alive, so that errors can be located until the end.
  const loader = new Loader(t, options.modules, (specifier) => scope.provided(specifier))
  let pass: Pass | undefined
  try {
    pass = new Pass(view, options, t)
    noteLatest(pass)
    const members = new Members(pass)
    modelHelpers(models, members)
    const failure = (await runScript(members, scope, loader)) ?? caughtRefusal(t)
    withholdSecretsReadBack(pass)
    const unanswered = options.signal?.aborted ? Label.NONE : guessesAboutAnswers(pass)
    if (failure !== undefined && !unanswered.waiting) throw failure.error
    if (failure !== undefined) interrupt(t, failure.error, unanswered, true)
    softenFatalResults(pass, unanswered)
    conclude(t)
    return evaluationOf(pass)
  } catch (error) {
    const message = error instanceof StepError ? error.message : describeError(error, pass)
    return pass === undefined ? new Failure(message) : new Failure(message, pass.reports.results, conditionsOf(pass))
  } finally {
    t.close('compose() has ended: await all that it starts')
    pass?.resources.clear()
    scope.release()
  }
}

/** The guesses about answers that the host is about to give. A fatal result would forestall those. */
function guessesAboutAnswers(pass: Pass): Label {
  const { guesses } = pass.t.doubts
  if (guesses.size === 0 || !pass.awaitsHost) return Label.NONE
  return [...guesses]
    .filter((source) => 'requirement' in subjectOf(source).target)
    .reduce((label, source) => label.join(source.label('waiting', true)), Label.NONE)
}

function evaluationOf(pass: Pass): Evaluation {
  const doubts = new Doubts()
  const edges = new Edges()
  const composite = evaluateComposite(pass, doubts)
  composeGeneratedSecrets(pass)
  composeConnectionSecret(pass)
  const resources = evaluateResources(pass, doubts, edges)
  const { context, connection, output } = evaluateOutputs(pass, doubts)
  const causes = causesOf(pass, doubts)
  // A kind's schema can end a guess, but supplies no missing value.
  const hasGuess = () =>
    causes.some(({ kind }) => kind === 'guess') ||
    [...resources.values()].some(({ output }) => output?.holes.some(({ guessed }) => guessed.length > 0))
  return {
    earlier: pass.earlier,
    resources,
    edges: edges.all,
    composite,
    context,
    connection,
    output,
    tested: [...pass.t.doubts.tested].map((source) => doubts.waitFor(source)),
    readiness: carriedReadiness(pass),
    causes,
    ready: readinessOfXr(pass),
    autoReady: pass.composite === undefined || pass.setting('autoReady'),
    usages: pass.setting('usages'),
    ttlSeconds: ttlOf(pass),
    results: pass.reports.results,
    conditions: conditionsOf(pass),
    requirements: requirementsOf(pass),
    awaitsHost: pass.awaitsHost || (pass.kindSchemas.isUnanswered && hasGuess()),
    hasLifecycle: [...resources.values()].some(
      ({ lifecycle, protect }) => lifecycle !== undefined || protect !== undefined,
    ),
    secrets: pass.secrets,
  }
}
