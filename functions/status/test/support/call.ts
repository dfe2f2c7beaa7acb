import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runHandler } from '@crossweave/runner'
import { createFunction } from '../../src/index.ts'

const { handler } = createFunction()

export async function call(request) {
  return responseToJson(await runHandler(handler, requestFromJson(request)))
}

export function input(...statusConditionHooks) {
  const apiVersion = 'function-status-transformer.fn.crossplane.io/v1beta1'
  return { apiVersion, kind: 'StatusTransformation', statusConditionHooks }
}

export function withConditions(...conditions) {
  return { resource: { apiVersion: 'example.org/v1', kind: 'Thing', status: { conditions } } }
}

export function failing(message) {
  return withConditions({ type: 'Synced', status: 'False', reason: 'ReconcileError', message })
}

const LIBRARY_ERROR =
  /(into \*v1beta1\.StatusTransformation|cannot (?:parse|execute) template|error parsing regexp): .*/s

/** A response without what may differ from Go's: the words of its libraries' errors, and empty against absent. */
export function comparable({ results = [], conditions = [], desired = {}, context = {}, ...rest }) {
  const trim = (condition) =>
    condition.type === 'StatusTransformationSuccess' && condition.message
      ? { ...condition, message: condition.message.replace(LIBRARY_ERROR, '$1') }
      : condition
  return { ...rest, desired, context, results, conditions: conditions.map(trim) }
}
