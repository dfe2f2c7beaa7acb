import { decodeResponse, fatalResponse } from '@crossweave/proto'
import { type Call, type Handler, runHandler } from '@crossweave/runner'
import { InvalidInput } from './errors.ts'
import { Refusal, refusalMessage } from './refusal.ts'
import { STAND_INS, type StandInName } from './registry.ts'
import { REPORT_KEY, type Report, type StandIn } from './stand-in.ts'

/** One call of a stand-in, from the bytes of a RunFunctionRequest to those of its response. */
export async function runStandIn(name: StandInName, request: Uint8Array, call?: Partial<Call>): Promise<Uint8Array> {
  return runHandler(reporting(name, await STAND_INS[name].load()), request, call)
}

function reporting(name: StandInName, standIn: StandIn): Handler {
  return async (request, call) => {
    const report: Report = { function: name }
    const answer = await (async () => standIn(request, { ...call, report }))().catch((error: Error) => {
      if (error instanceof InvalidInput) report.invalidAt = error.path
      return fatalResponse(request, error instanceof Refusal ? refusalMessage(name, error) : error.message)
    })
    return { ...(answer instanceof Uint8Array ? decodeResponse(answer) : answer), output: { [REPORT_KEY]: report } }
  }
}
