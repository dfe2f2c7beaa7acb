// Node takes longer to load the worker's 300 modules than all else in a render, so the pool prefers this bundle of them.
import { copyFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { noticesFor } from '@crossweave/authoring/image'
import { decodeResponse, encodeRequest } from '@crossweave/proto'
import { build } from 'esbuild'
import { DEFAULT_LIMITS } from '../dist/limits.js'
import { v8Flags } from '../dist/pool/v8-flags.js'

const ROOT = join(import.meta.dirname, '../../..')
const OUT = join(import.meta.dirname, '../dist/bundled')

// The more of the language that this uses, the less a worker has to compile for a real script.
const SAMPLE = `
  export default class extends BaseComposite {
    compose(): void {
      const { zones = ['a.1', 'b.2'], tags } = this.spec
      const first = this.thing('first', { name: \`\${this.metadata.name}-1\`, size: this.spec?.size ?? 1, tags })
      // A comment.
      const id = first.status.atProvider.id
      const ids: Record<string, string[]> = { all: [] }
      for (const [index, zone] of zones.map((it) => it.replace(/[./]/g, '-') + '-thing').entries()) {
        const isFirst = index === 0 && !tags
        if (index >= 0) ids.all.push(this.thing(zone, { id, [\`\${isFirst ? 'a' : 'b'}\`]: true }).status.id)
      }
      for (const [key, port] of Object.entries({ https: 443 })) this.thing(key, { ports: [port] })
      this.status.ids = [id, ...ids.all]
    }

    thing(key: string, forProvider: object) {
      const resource = this.resources[key]('example.org/v1', 'Thing')
      resource.metadata.labels['example.org/key'] = key
      resource.spec = { forProvider: { region: 'eu', ...forProvider } }
      return resource
    }
  }`

rmSync(OUT, { recursive: true, force: true })
const { metafile } = await build({
  absWorkingDir: ROOT,
  stdin: {
    contents: `
      export { answerCalls } from '../dist/worker/answer-calls.js'
      export { createScriptRunner } from '../dist/script-runner.js'
      export { runHandler } from '@crossweave/runner'`,
    resolveDir: import.meta.dirname,
  },
  outfile: join(OUT, 'worker.cjs'),
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // Sucrase's ES modules become one scope, which starts sooner than its CommonJS ones.
  mainFields: ['module', 'main'],
  // The runner imports these only to serve or dial.
  external: ['@grpc/grpc-js', 'prom-client'],
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'error',
})
const modules = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
const compiledHere = modules.filter((path) => /^(packages|functions)\//.test(path))
const onePerFolder = new Map(compiledHere.map((path) => [dirname(path), `${relative(OUT, ROOT)}/${path}`]))
writeFileSync(join(OUT, 'sources.json'), JSON.stringify([...onePerFolder.values()]))
writeFileSync(join(OUT, 'THIRD_PARTY_NOTICES'), noticesFor(modules, ROOT))
copyFileSync(join(import.meta.dirname, 'start.cjs'), join(OUT, 'start.cjs'))

// V8 takes a code cache only under the flags that it was made with, and puts in it only the functions that have run.
for (const flag of v8Flags(DEFAULT_LIMITS)) setFlagsFromString(flag)
const { script, exports, CACHE } = createRequire(import.meta.url)(join(OUT, 'start.cjs'))
const run = await exports.createScriptRunner({ modulePaths: [OUT], nativeModules: [] })
const composite = { resource: { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'sample' }, spec: {} } }
const request = encodeRequest({ observed: { composite }, input: { composite: SAMPLE } })
const { desired, results } = decodeResponse(await exports.runHandler(run, request))
if (!desired.resources.has('first')) throw new Error(`The bundled worker does not work: ${JSON.stringify(results)}`)
writeFileSync(CACHE, script.createCachedData())
