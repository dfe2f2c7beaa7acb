// A function's executable, as its SDK would make it. It notes its process id, and does what its step's input says.
import { appendFileSync } from 'node:fs'
import { responseTo, runFunction } from '@crossweave/runner'

appendFileSync('pids', `${process.pid}\n`)
await runFunction(
  {
    name: 'program',
    create: () => ({
      handler(request) {
        const { key = 'made', does } = request.input?.toJSON() ?? {}
        appendFileSync('calls', `${key}\n`)
        if (does === 'hang') return new Promise(() => {})
        if (does === 'fail') throw new Error('out of luck')
        if (does === 'crash') process.stderr.write('panic: nil map\n', () => process.exit(2))
        if (does === 'crash') return new Promise(() => {})
        const response = responseTo(request)
        response.desired.resources.set(key, { resource: { apiVersion: 'v1', kind: 'ConfigMap' } })
        return response
      },
    }),
  },
  [...process.argv.slice(2), '--metrics-address='],
)
