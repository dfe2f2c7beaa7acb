// Public Compositions, each call of which goes to a stand-in and to the real thing. CROSSWEAVE_PUBLIC_REPOSITORIES is a
// folder with a clone of each repository at OWNER/NAME. docs/other-functions.md says how to run this.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Inputs, type RunFunction, Simulation, type Step } from '@crossweave/pipeline'
import { type Manifest, parseManifests } from '@crossweave/pipeline/files'
import { render } from '@crossweave/pipeline/render'
import { decodeRequest, encodeRequest } from '@crossweave/proto'
import { setField } from '@crossweave/resource'
import { isRefusal, runStandIn, type StandInName, standInFor } from '@crossweave/stand-ins'
import { expect, test } from 'vitest'
import { comparable, differences, outcomeOf } from '../../stand-ins/test/call.ts'
import { realComposer, standInResult } from '../../stand-ins/test/real/composer.ts'
import { realFunction } from '../../stand-ins/test/real/function.ts'
import { pickComposite, pickDefinition } from '../dist/run/pick.js'
import { root } from './support/cli.ts'

const LIST = [process.env.CROSSWEAVE_CASES ?? join(root, '../shared/cases'), 'public-compositions.tsv'].join('/')
const CLONES = process.env.CROSSWEAVE_PUBLIC_REPOSITORIES
const NAMES = ['auto-ready', 'environment-configs', 'go-templating', 'patch-and-transform']
const functions = new Map(NAMES.map((name) => [`function-${name}`, realFunction(`function-${name}`)]))
const composer = realComposer()

test('at least 85 render as under the real functions', { timeout: 1_800_000 }, async ({ skip }) => {
  if (!CLONES || !existsSync(LIST) || !composer || [...functions.values()].includes(undefined)) {
    skip('needs the list, CROSSWEAVE_PUBLIC_REPOSITORIES and CROSSWEAVE_REAL_FUNCTIONS')
  }
  const rows = readFileSync(LIST, 'utf8').trim().split('\n').slice(1)
  const verdicts = []
  for (const row of rows.map((line) => line.split('\t'))) {
    verdicts.push({ name: `${row[0]}@${row[1]} ${row[4]}`, ...(await judge(row)) })
  }
  const count = (wanted: string) => verdicts.filter(({ verdict }) => verdict === wanted).length
  const calls = verdicts.reduce((sum, each) => sum + each.calls, 0)
  const lines = verdicts.flatMap(({ name, verdict, why }) => (why ? `${verdict}: ${name}: ${why.slice(0, 400)}` : []))
  console.info([...lines, `${count('alike')} of ${rows.length} alike, in ${calls} calls`].join('\n'))
  expect(verdicts.filter(({ verdict }) => verdict === 'differs')).toEqual([])
  expect(count('alike')).toBeGreaterThanOrEqual(85)
})

async function judge(row: string[]): Promise<{ verdict: string; why?: string; calls: number }> {
  const seen = { calls: 0, withObserved: 0, faults: [] as string[], byChance: new Set<string>() }
  const run: RunFunction = async (step, given) => {
    const request = withEnvironment(given, step)
    const name = step.standIn ?? (standInFor(step) as StandInName)
    const response = await runStandIn(name, request)
    if (isRefusal(outcomeOf(response).fatal ?? '')) return response
    seen.calls++
    if (decodeRequest(request).observed.resources.size > 0) seen.withObserved++
    const real = async () =>
      name === 'Resources mode' ? composer?.(request) : comparable(outcomeOf(await functions.get(name)?.(request)))
    const ours = name === 'Resources mode' ? standInResult(request, response) : comparable(outcomeOf(response))
    const expected = await real()
    for (const fault of differences(ours, expected)) {
      // A field in which the real function differs from itself is a random one.
      const [path] = fault.split(': ')
      let isRandom = false
      for (let tries = 0; tries < 30 && !isRandom; tries++) {
        isRandom = differences(await real(), expected).some((each) => each.startsWith(`${path}: `))
      }
      if (isRandom) seen.byChance.add(path)
      else seen.faults.push(fault)
    }
    return response
  }
  const failureOf = (act: () => Promise<{ resources: object }>) =>
    Promise.resolve()
      .then(act)
      .catch((error: Error) => error.message)
  const fresh = await failureOf(() => render({ ...inputsOf(row), run }))
  const later = await failureOf(async () => {
    const simulation = new Simulation({ ...inputsOf(row), run, lenient: true })
    await simulation.settle()
    return simulation
  })
  const { calls, faults, byChance } = seen
  if (faults.length > 0) return { calls, verdict: 'differs', why: [...new Set(faults)].join('; ') }
  const refusal = [fresh, later].find((each) => typeof each === 'string' && isRefusal(each))
  if (refusal) return { calls, verdict: 'refused', why: String(refusal) }
  if (typeof fresh === 'string') return { calls, verdict: calls > 0 ? 'fails alike' : 'not run', why: fresh }
  if (seen.withObserved === 0 && Object.keys(fresh.resources).length > 0) {
    return { calls, verdict: 'fresh only', why: String(later) }
  }
  const notes = [
    ...(typeof later === 'string' ? [`later: ${later}`] : []),
    ...[...byChance].map((at) => `${at} is random`),
  ]
  return { calls, verdict: 'alike', why: notes.join('; ') }
}

/** Where a repository lacks the EnvironmentConfig that is asked for, one has every field that its patches read. */
function withEnvironment(bytes: Uint8Array, { standIn, source }: Step): Uint8Array {
  if (standIn !== 'function-environment-configs') return bytes
  const { input, observed, requiredResources } = decodeRequest(bytes)
  const data = {}
  for (const { patches = [] } of source.manifest.value.spec.resources) {
    for (const patch of patches.filter(({ type }) => type?.includes('FromEnvironment'))) {
      for (const { fromFieldPath } of patch.combine?.variables ?? [patch]) setField(data, fromFieldPath, 'example')
    }
  }
  const answers = new Map([...requiredResources.keys()].map((name) => [name, [{ resource: { data } }]]))
  return encodeRequest({ input, observed, requiredResources: answers })
}

function inputsOf([repository, commit, , , file, document, xrdFile, example]: string[]): Omit<Inputs, 'run'> {
  const git = (...args: string[]) =>
    execFileSync('git', ['-C', join(CLONES, repository), ...args], { encoding: 'utf8' })
  const read = (path: string) => parseManifests(git('show', `${commit}:${path}`), path)
  // Some examples are templates for envsubst.
  const filled = git('show', `${commit}:${example}`).replace(/\$\{?[A-Z][A-Z_\d]+\}?/g, 'example')
  const composition = read(file)[Number(document)]
  // The list pairs files by kind, and so gives some Compositions the XRD of another version.
  const paired = pickDefinition(read(xrdFile), composition, xrdFile)
  const { apiVersion } = composition.value.spec.compositeTypeRef
  const xrd = paired.value.spec.versions.some(({ name }) => apiVersion.endsWith(`/${name}`)) ? paired : undefined
  // What the example's own render command would be given: the other objects beside it.
  const beside = git('ls-tree', '--name-only', commit, `${dirname(example)}/`).split('\n')
  const others = beside.filter((path) => /(environment|extra|credential)[^/]*\.yaml$/i.test(path)).flatMap(read)
  const required = others.filter(({ value }: Manifest) => value.kind !== 'Composition' && value.metadata?.name)
  return { composition, xrd, required, xr: pickComposite(parseManifests(filled, example), composition, example, xrd) }
}
