import { AsyncLocalStorage } from 'node:async_hooks'
import { describeError } from '@crossweave/composite/host'
import { type FunctionRequest, type FunctionResponse, fatalResponse, Severity } from '@crossweave/proto'
import { findLeftovers } from './leftovers.ts'

export interface Outcome {
  response: FunctionResponse
  /** The process is in a state in which it should run nothing more. */
  tainted: boolean
}

type RunPass = (signal: AbortSignal) => Promise<FunctionResponse>

/**
 * Takes over the process's last-resort events, and turns them into a fatal result for the call that caused them.
 * Calls must come one at a time, with nothing else keeping the event loop alive meanwhile.
 */
export function createSupervisor(): (request: FunctionRequest, runPass: RunPass) => Promise<Outcome> {
  const origin = new AsyncLocalStorage<AbortController>()
  let current: AbortController | undefined
  let tainted = false

  const blame = (message: string) => {
    const culprit = origin.getStore() ?? current
    if (culprit && culprit === current) {
      culprit.abort(new Error(message))
    } else {
      tainted = true
      process.stderr.write(`After its call had ended: ${message}\n`)
    }
  }
  process.on('unhandledRejection', (reason) => {
    blame(`A promise that the script did not await was rejected: ${describeError(reason)}`)
  })
  process.on('uncaughtException', (error) => {
    tainted = true
    blame(`A callback of the script threw: ${describeError(error)}`)
  })
  process.on('beforeExit', () => {
    current?.abort(new Error('The script never finishes: it awaits a promise that nothing is left to resolve'))
  })

  return async (request, runPass) => {
    const call = new AbortController()
    current = call
    let response = await origin.run(call, runPass, call.signal)
    const leftovers = await findLeftovers()
    current = undefined
    if (leftovers.length > 0) {
      tainted = true
      call.abort(new Error(`The script left ${leftovers.join(' and ')} running after compose() had ended. Await it`))
    }
    if (call.signal.aborted && !response.results.some((result) => result.severity === Severity.FATAL)) {
      response = fatalResponse(request, (call.signal.reason as Error).message)
    }
    return { response, tainted }
  }
}
