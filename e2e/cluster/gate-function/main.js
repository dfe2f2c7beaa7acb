// A team's own handler, which changes nothing and answers only when the test at the input's URL does.
import { responseTo, runFunction } from '@crossweave/runner'

async function handler(request, { signal }) {
  await fetch(request.input.stringAt('url'), { signal })
  return responseTo(request, 2)
}

await runFunction({ name: 'gate', create: () => ({ handler }) })
