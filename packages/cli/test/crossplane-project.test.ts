// Crossplane's own CLI is the judge here. It talks only to a registry that these tests serve.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { findProgram, missingPrograms } from '../../../e2e/support/programs.js'
import { crane, startRegistry } from '../../../e2e/support/registry.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { version } from '../src/version.ts'
import { crossweave, documents, folderWith, root, run } from './support/cli.ts'
import { composition, script, xr } from './support/manifests.ts'
import { titles } from './support/repository.ts'
import { CRDS, XRD } from './support/schemas.ts'

const missing = missingPrograms('crossplane', 'crane')
if (missing) console.warn(`Skipping the tests with Crossplane's CLI: ${missing}`)

const PAGE = readFileSync(join(root, 'docs/crossplane-project.md'), 'utf8')
const blockOf = (language) => new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, 'ms').exec(PAGE)[1]

const SCRIPT = `export default class extends BaseComposite<'example.org/v1', 'App'> {
  compose() {
    const network = this.resources.network('cloud.example.org/v1', 'Network')
    network.spec.forProvider = { region: this.spec.region, cidrBlock: '10.0.0.0/16', tags: { team: 'a' } }
    this.status.extra = { anything: 1 }
  }
}
`

describe.skipIf(missing)("with Crossplane's CLI", () => {
  const scratch = scratchFolders()
  let registry: Awaited<ReturnType<typeof startRegistry>>
  let home: string
  const envOf = () => ({ HOME: home, XDG_CACHE_HOME: '', XDG_CONFIG_HOME: '', CROSSPLANE_XPKG_CACHE: '' })

  async function succeed(line, cwd) {
    const [program, ...args] = line.split(' ')
    const options = { cwd, env: envOf() }
    const result = await (program === 'crossweave'
      ? crossweave(args, options)
      : run(findProgram(program), args, options))
    expect(result, `${line}\n${result.stdout}${result.stderr}`).toMatchObject({ code: 0 })
    return result
  }

  async function extract(source, cwd) {
    await succeed(`crossplane xpkg extract ${source} -o extracted.gz`, cwd)
    return documents(gunzipSync(readFileSync(join(cwd, 'extracted.gz'))).toString())
  }

  async function publish(files, name) {
    const cwd = folderWith(files)
    await succeed('crossplane xpkg build -o package.xpkg', cwd)
    await succeed(`crossplane xpkg push -f package.xpkg ${registry.host}/acme/${name}`, cwd)
    return join(cwd, 'package.xpkg')
  }

  function publishProvider() {
    const served = CRDS.map(({ spec, ...crd }) => {
      const names = { ...spec.names, plural: `${spec.names.kind.toLowerCase()}s` }
      return { ...crd, spec: { ...spec, names, versions: [{ ...spec.versions[0], served: true, storage: true }] } }
    })
    const metadata = { apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Provider', metadata: { name: 'provider-cloud' } }
    return publish({ 'crossplane.yaml': metadata, 'crds.yaml': served }, 'provider-cloud:v1.0.0')
  }

  function publishScriptFunction() {
    const metadata = readFileSync(join(root, 'functions/script/package/crossplane.yaml'))
    return publish({ 'crossplane.yaml': metadata }, `crossweave-script:v${version}`)
  }

  beforeAll(async () => {
    home = scratch()
    registry = await startRegistry(scratch())
  })
  afterAll(() => registry?.stop())

  test('it reads, lints and pushes what package makes, and resolves its version constraint', async () => {
    const cwd = folderWith({})
    const [prefix, example] = [`${registry.host}/acme`, join(root, 'examples/aws-network')]
    await succeed(`crossweave package ${example} --out a.xpkg --registry ${prefix} --push ${prefix}/direct:v1.0.0`, cwd)
    const objects = await extract('--from-xpkg a.xpkg', cwd)
    expect(objects).toHaveLength(4)
    await succeed(`crossplane xpkg push -f a.xpkg ${prefix}/pushed:v1.0.0`, cwd)
    for (const name of ['direct', 'pushed']) expect(await extract(`${prefix}/${name}:v1.0.0`, cwd)).toEqual(objects)

    // A build runs the linter, and keeps only the fields that Crossplane knows.
    const [metadata, ...contents] = objects
    const again = folderWith({ 'crossplane.yaml': metadata, 'contents.yaml': contents })
    await succeed('crossplane xpkg build -o b.xpkg', again)
    expect(await extract('--from-xpkg b.xpkg', again)).toMatchObject(objects)

    await publishScriptFunction()
    const spec = {
      repository: `${prefix}/other`,
      schemas: { languages: ['json'] },
      dependencies: [{ type: 'xpkg', xpkg: metadata.spec.dependsOn[0] }],
    }
    const project = { apiVersion: 'dev.crossplane.io/v1alpha1', kind: 'Project', metadata: { name: 'other' }, spec }
    await succeed('crossplane dependency update-cache', folderWith({ 'crossplane-project.yaml': project }))
    expect(readdirSync(home, { recursive: true }).join()).toMatch(/acme-crossweave-script-sha256-\w+\.gz/)
  })

  test('types gives the same from a package as from its CRDs', async () => {
    const built = await publishProvider()
    const cwd = folderWith({ 'crds.yaml': CRDS })
    await crane(['pull', `${registry.host}/acme/provider-cloud:v1.0.0`, join(cwd, 'pulled.tar')])
    await crane(['pull', '--format=oci', `${registry.host}/acme/provider-cloud:v1.0.0`, join(cwd, 'layout')])
    const declared = async (source) => {
      const out = scratch()
      await succeed(`crossweave types ${source} --out ${out}`, cwd)
      // A package has its fields in alphabetical order.
      return readFileSync(join(out, 'cloud.example.org/v1/Subnet.d.ts'), 'utf8').split('\n').sort()
    }
    const expected = await declared('crds.yaml')
    for (const source of [built, 'pulled.tar', 'layout']) expect(await declared(source)).toEqual(expected)
  })

  test("the page's project is typed, checked, built and pushed", async () => {
    await publishProvider()
    await publishScriptFunction()
    const step = { ...script(''), functionRef: { name: 'acme-crossweave-script' } }
    step.input.composite = './network.ts'
    const cwd = folderWith({
      'crossplane-project.yaml': blockOf('yaml').replaceAll('registry.example.com', registry.host),
      'apis/network/definition.yaml': XRD,
      'compositions/network/composition.yaml': composition(step),
      'compositions/network/network.ts': SCRIPT,
      'examples/network/xr.yaml': xr({ region: 'eu' }),
    })
    for (const line of blockOf('sh').split('\n')) await succeed(line, cwd)
    await succeed('crossplane project push --tag v1.0.0', cwd)
    const theirs = await extract(`${registry.host}/acme/platform:v1.0.0`, cwd)
    const pipelineIn = (objects) => objects.find(({ kind }) => kind === 'Composition').spec.pipeline
    expect(pipelineIn(theirs)[0].input.composite).toContain('10.0.0.0/16')

    const { stderr } = await succeed('crossweave package . --out ours.xpkg', cwd)
    const ours = await extract('--from-xpkg ours.xpkg', cwd)
    expect(stderr).not.toContain('warning')
    expect(titles(ours).sort()).toEqual(titles(theirs).sort())
    expect([ours[0].spec.dependsOn, pipelineIn(ours)]).toEqual([theirs[0].spec.dependsOn, pipelineIn(theirs)])

    // Each source of types alone lets the script through, and stops a misspelt field.
    const app = (text) => ({ 'composition.yaml': composition(step), 'network.ts': text })
    const wrong = SCRIPT.replace('cidrBlock', 'cidrBlok').replace('spec.region', 'spec.regoin')
    for (const source of ['schemas/json', '_output/platform.xpkg --package-cache']) {
      const folder = folderWith(app(SCRIPT))
      await succeed(`crossweave types ${source} --out ${folder}/types`, cwd)
      expect(readdirSync(join(folder, 'types'))).toEqual(['cloud.example.org', 'example.org'])
      expect((await succeed('crossweave check . --strict', folder)).stdout).toBe('No problems in 1 pipeline.\n')
      const { stdout } = await crossweave(`check . --types ${folder}/types`, { cwd: folderWith(app(wrong)) })
      expect(stdout.match(/Did you mean \w+/g)).toEqual(['Did you mean region', 'Did you mean cidrBlock'])
    }
  }, 300_000)
})
