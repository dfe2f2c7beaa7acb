import type { WorkerSettings } from './pool/worker-process.ts'
import { answerCalls } from './worker/answer-calls.ts'

await answerCalls(JSON.parse(process.argv[2] as string) as WorkerSettings)
