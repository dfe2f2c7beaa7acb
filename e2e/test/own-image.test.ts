import { execFile, spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { connect } from '@crossweave/runner'
import { describe, expect, onTestFinished, test } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { ROOT } from '../../scripts/images/functions.js'
import { startFunction } from '../support/function-process.ts'
import { unpackImage, writeEmptyBase, writeTree } from '../support/own-image.ts'
import { findProgram, missingPrograms } from '../support/programs.js'
import { crane, startRegistry } from '../support/registry.ts'
import { scratchFolders } from '../support/scratch.ts'

const scratch = scratchFolders()
const BIN = join(ROOT, 'packages/cli/bin/crossweave.js')
const BASES = ['amd64', 'arm64'].flatMap((cpu) => ['--base', writeEmptyBase(scratch(), cpu)])
const project = (files) => writeTree(scratch(), files)
const image = (folder, out, ...flags) =>
  promisify(execFile)(process.execPath, [BIN, 'image', folder, '--out', out, ...BASES, ...flags])

/** Builds and unpacks an image, and then removes its source, so that nothing can be read from there. */
async function unpacked(top, folder = '.', ...flags) {
  const [out, root] = [join(scratch(), 'function.tar'), scratch()]
  const { stderr } = await image(join(top, folder), out, ...flags)
  unpackImage(out, scratch(), root)
  rmSync(top, { recursive: true })
  const objects = parseAllDocuments(readFileSync(join(root, 'package.yaml'), 'utf8')).map((each) => each.toJS())
  return { root, stderr, objects, main: join(root, 'function/main.js') }
}

async function caller(program, ...args) {
  const server = await startFunction(program, { args, cwd: '/' })
  const client = connect(server.target)
  onTestFinished(() => server.stop().then(client.close))
  return async ({ kind = 'App', spec = {}, resources = {} } = {}) => {
    const resource = { apiVersion: 'example.org/v1', kind, metadata: { name: 'xr', namespace: 'a', uid: '1' }, spec }
    const response = responseToJson(
      await client.run(requestFromJson({ observed: { composite: { resource }, resources } })),
    )
    const composed = Object.entries(response.desired?.resources ?? {}).map(([key, each]) => [key, each.resource.data])
    return { ...Object.fromEntries(composed), ...(response.results && { error: response.results[0].message }) }
  }
}

const composing = (data, head = '') => `${head}
  export class App extends BaseComposite { compose() { this.resources.out('v1', 'ConfigMap').data = ${data} } }`
const PLAIN = composing("{ a: 'b' }")
const expectNoSecret = (root) =>
  expect(spawnSync('grep', ['-Rl', 'SECRET-VALUE', root], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: '',
  })

const npmPackage = (at, manifest, files) => ({
  [`${at}/package.json`]: { name: at.split('node_modules/').at(-1), version: '1.0.0', ...manifest },
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`${at}/${name}`, text])),
})

const CLUTTER = Object.fromEntries(
  ['.env', '.env.local', '.npmrc', '.git/config', 'kubeconfig', 'terraform.tfstate', 'src/unused.ts', 'data/.env'].map(
    (name) => [name, 'SECRET-VALUE'],
  ),
)

/** An ES module that needs one version of `word`, and a CommonJS package that needs another and reads its own file. */
const NPM_TREE = {
  ...npmPackage(
    'node_modules/@acme/esm',
    { type: 'module', exports: './lib/a.js', dependencies: { word: '1' } },
    {
      'lib/a.js': "import word from 'word'\nexport const tag = (text) => `${word}-${text ?? 'none'}`",
      '.npmrc': 'SECRET-VALUE',
    },
  ),
  ...npmPackage(
    'node_modules/cjs',
    { dependencies: { word: '2' }, optionalDependencies: { absent: '1' } },
    {
      'index.js':
        "module.exports = require('word') + require('fs').readFileSync([__dirname, 'list.txt'].join('/'), 'utf8')",
      'list.txt': '-listed',
    },
  ),
  ...npmPackage('node_modules/word', {}, { 'index.js': "module.exports = 'one'" }),
  ...npmPackage('node_modules/cjs/node_modules/word', {}, { 'index.js': "module.exports = 'two'" }),
  ...npmPackage('node_modules/linter', {}, { 'index.js': 'SECRET-VALUE' }),
  'package.json': {
    type: 'module',
    dependencies: { '@acme/esm': '1', cjs: '1' },
    devDependencies: { linter: '1' },
    scripts: { deploy: 'TOKEN=SECRET-VALUE deploy' },
    files: ['data', '.env'],
  },
  'data/regions.txt': 'eu',
  'src/templates/motd.txt': 'hello',
  'src/util/files.ts': `
    import { readFileSync } from 'node:fs'
    import { join } from 'node:path'
    const read = (...path: string[]): string => readFileSync(join(...path), 'utf8')
    export const motd = (name: string) => read(import.meta.dirname, '../templates', name)
    export const regions = () => readFileSync(new URL(['..', '..', 'data', 'regions.txt'].join('/'), import.meta.url), 'utf8')`,
  ...CLUTTER,
}
const IMPORTS =
  "import { tag } from '@acme/esm'\nimport cjs from 'cjs'\nimport { motd, regions } from './util/files.js'"
const DATA = "{ tag: tag('x'), cjs, motd: motd('motd.txt'), regions: regions() }"
const EXPECTED = { out: { tag: 'one-x', cjs: 'two-listed', motd: 'hello', regions: 'eu' } }

const handler = (data, head = '') => `${head}
  import { responseTo, runFunction } from '@crossweave/runner'
  function handler(request) {
    const response = responseTo(request)
    response.desired.resources.set('out', { resource: { apiVersion: 'v1', kind: 'ConfigMap', data: ${data} } })
    return response
  }
  if (process.argv[1] === import.meta.filename) await runFunction({ name: 'own', create: () => ({ handler }) })`

describe.each([
  ['classes', composing],
  ['a handler', handler],
])('%s', (_, code) => {
  test("keep their npm packages and data, and leave the folder's other files behind", async () => {
    const { root, main } = await unpacked(project({ ...NPM_TREE, 'src/index.ts': code(DATA, IMPORTS) }))
    expect(await (await caller(main))()).toEqual(EXPECTED)
    expectNoSecret(root)
  })

  test('work from a pnpm workspace, with a linked package and a file outside the folder', async () => {
    const store = (name) => `node_modules/.pnpm/${name}@1.0.0/node_modules`
    const top = project({
      ...npmPackage(
        `${store('greet')}/greet`,
        { dependencies: { word: '1' } },
        { 'index.js': "exports.greet = () => require('word')" },
      ),
      ...npmPackage(`${store('word')}/word`, {}, { 'index.js': "module.exports = 'linked'" }),
      [`${store('greet')}/word`]: '-> ../../word@1.0.0/node_modules/word',
      'libs/tags/package.json': { name: '@acme/tags', exports: './src/tags.ts', dependencies: { greet: '1' } },
      'libs/tags/src/tags.ts': "import { greet } from 'greet'\nexport const tag: string = greet()",
      'libs/tags/node_modules/greet': `-> ../../../${store('greet')}/greet`,
      'libs/tags/kubeconfig': 'SECRET-VALUE',
      'shared/team.json': { team: 'a' },
      'fn/package.json': {
        main: 'lib/start.ts',
        dependencies: { '@acme/tags': 'workspace:*' },
        imports: { '#n': './n.cjs' },
      },
      'fn/n.cjs': "module.exports = require('node:path').basename(__dirname)",
      'fn/node_modules/@acme/tags': '-> ../../../libs/tags',
      'fn/lib/start.ts': code(
        '{ tag, team: shared.team, n }',
        "import { tag } from '@acme/tags'\nimport shared from '../../shared/team.json'\nimport n from '#n'",
      ),
      ...CLUTTER,
    })
    const { root, main } = await unpacked(top, 'fn')
    expect(await (await caller(main))()).toEqual({ out: { tag: 'linked', team: 'a', n: 'fn' } })
    expectNoSecret(root)
  })

  test('import computed names, a transpiled default and JSON from CommonJS packages', async () => {
    const files = {
      'index.js': "for (const name of ['shout']) exports[name] = (text) => text.toUpperCase()",
      'babel.js': "exports.__esModule = true\nexports.default = 'inner'",
      'list.json': ['first'],
    }
    const head = "import { shout } from 'old'\nimport inner from 'old/babel'\nimport list from 'old/list.json'"
    const folder = project({
      ...npmPackage('node_modules/old', {}, files),
      'index.ts': code('{ a: shout(inner), b: list[0] }', head),
    })
    expect(await (await caller((await unpacked(folder)).main))()).toEqual({ out: { a: 'INNER', b: 'first' } })
  })

  test('are served from their folder by crossweave serve', async () => {
    const folder = project({ ...NPM_TREE, 'src/index.ts': code(DATA, IMPORTS) })
    expect(await (await caller([process.execPath, BIN, 'serve', folder]))()).toEqual(EXPECTED)
  })
})

test('a program serves classes with one call: npm code follows the rules, and the flags hold', async () => {
  const { main } = await unpacked(
    project({
      ...NPM_TREE,
      'main.mjs': `
        import { compositeFunction } from '@crossweave/function-script'
        import { runFunction } from '@crossweave/runner'
        await runFunction(compositeFunction(new URL('./src/classes.ts', import.meta.url)))`,
      'src/classes.ts': `
        import { tag } from '@acme/esm'
        export class Stuck extends BaseComposite { compose() { for (;;); } }
        export class App extends BaseComposite { compose() {
          const first = this.resources.first('v1', 'ConfigMap')
          first.data = { a: 'b' }
          this.resources.second('v1', 'ConfigMap').data = { id: tag(first.observed.metadata.uid) }
        } }`,
    }),
  )
  const call = await caller(main, '--script-timeout=3')
  expect(await call()).toEqual({ first: { a: 'b' } })
  const first = { resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'first', uid: '7' } } }
  expect(await call({ resources: { first } })).toEqual({ first: { a: 'b' }, second: { id: 'one-7' } })
  expect((await call({ kind: 'Stuck' })).error).toContain('time limit of 3 s')
})

test('the same files give the same digest in any folder, and an earlier package is not packed', async () => {
  const first = project({ 'package.json': { name: 'a', files: ['dist'] }, 'index.ts': PLAIN })
  const second = scratch()
  const digestOf = async (folder) => (await image(folder, join(folder, 'dist/a.tar'))).stdout.split(' ')[1]
  const digest = await digestOf(first)
  cpSync(first, second, { recursive: true })
  expect(digest).toMatch(/^sha256:/)
  expect(await digestOf(second)).toBe(digest)
})

test('the output may not replace a file of the function', async () => {
  const folder = project({ 'index.ts': PLAIN })
  await expect(image(folder, join(folder, 'index.ts'))).rejects.toThrow('is one of the inputs')
  expect(readFileSync(join(folder, 'index.ts'), 'utf8')).toBe(PLAIN)
})

const crd = (group) =>
  `---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {group: ${group}}\n`
const META = 'apiVersion: meta.pkg.crossplane.io/v1\nkind: Function\nmetadata: {name: site}\n'

test("with no crossplane.yaml a package ships no CRD, so it clashes with nobody's", async () => {
  const { objects } = await unpacked(
    project({ 'package.json': { name: '@acme/My_Site', license: 'MIT' }, 'index.ts': PLAIN }),
  )
  expect(objects).toEqual([
    {
      apiVersion: 'meta.pkg.crossplane.io/v1',
      kind: 'Function',
      metadata: { name: 'my-site', annotations: { 'meta.crossplane.io/license': 'MIT' } },
      spec: { crossplane: { version: '>=v1.19.0-0' }, capabilities: ['composition', 'operation'] },
    },
  ])
})

test.each([
  { 'crossplane.yaml': `${META}spec: {capabilities: [operation]}\n${crd('acme.org')}` },
  { 'package/crossplane.yaml': `${META}spec: {capabilities: [operation]}`, 'package/input/a.yaml': crd('acme.org') },
])('metadata and input CRDs are taken from crossplane.yaml: %#', async (files) => {
  const { objects } = await unpacked(project({ 'index.ts': PLAIN, ...files }))
  expect(objects).toMatchObject([
    { metadata: { name: 'site' }, spec: { capabilities: ['operation'] } },
    { spec: { group: 'acme.org' } },
  ])
})

test("Crossplane's CLI pushes an archive of one platform, and embeds it in a project", async ({ skip }) => {
  skip(Boolean(missingPrograms('crossplane', 'crane')), missingPrograms('crossplane', 'crane'))
  const registry = await startRegistry(scratch())
  onTestFinished(registry.stop)
  const example = join(ROOT, 'examples/own-function')
  const cwd = project({
    'apis/xrd.yaml': readFileSync(join(example, 'xrd.yaml')),
    'crossplane-project.yaml': {
      apiVersion: 'dev.crossplane.io/v1alpha1',
      kind: 'Project',
      metadata: { name: 'platform' },
      spec: {
        repository: `${registry.host}/acme/platform`,
        architectures: ['amd64'],
        schemas: { languages: ['json'] },
        functions: [{ source: 'Tarball', tarball: { name: 'own-function', pathPrefix: 'dist/own' } }],
      },
    },
  })
  const env = { HOME: scratch() }
  const crossplane = (line) => promisify(execFile)(findProgram('crossplane'), line.split(' '), { cwd, env })
  await image(example, join(cwd, 'dist/own-amd64.tar'), '--platform=linux/amd64')
  await crossplane(`xpkg push -f dist/own-amd64.tar ${registry.host}/acme/alone:v1.0.0`)
  await crossplane('project build')
  await crossplane('project push --tag v1.0.0')

  for (const [path, name] of [
    ['alone', 'own-function'],
    ['platform_own-function', 'platform-own-function'],
  ]) {
    const reference = `${registry.host}/acme/${path}:v1.0.0`
    await crossplane(`xpkg extract ${reference} -o package.gz`)
    const [meta] = parseAllDocuments(gunzipSync(readFileSync(join(cwd, 'package.gz'))).toString())
    expect(meta.toJS()).toMatchObject({ kind: 'Function', metadata: { name } })
    expect(JSON.parse(await crane(['config', reference])).config.Entrypoint.at(-1)).toBe('/function/main.js')
  }
})

const elf = (machine) => Buffer.concat([Buffer.from('\x7fELF\x02\x01'), Buffer.alloc(12), Buffer.from([machine, 0])])
const withNative = (manifest, files) => ({
  'index.ts': PLAIN,
  'package.json': { dependencies: { fast: '1' } },
  ...npmPackage('node_modules/fast', manifest, files),
})

test('an addon is carried when it is there for each platform', async () => {
  const files = withNative({}, { 'prebuilds/x64.node': elf(62), 'prebuilds/arm64.node': elf(183) })
  const { root, stderr } = await unpacked(project(files))
  expect(readdirSync(join(root, 'function/app/node_modules/fast/prebuilds'))).toEqual(['arm64.node', 'x64.node'])
  expect(stderr).toContain('fast has native code')
})

test.each([
  ['no such folder', {}, 'typo'],
  ['a folder is needed', { 'index.ts': PLAIN }, 'index.ts'],
  ['found no function here', { 'xr.yaml': '' }],
  ['dist/index.js, the "main" of package.json, does not exist', { 'package.json': { main: 'dist/index.js' } }],
  ['package.json: this is not valid JSON', { 'package.json': '{"a": SECRET-VALUE}', 'index.ts': PLAIN }],
  ['has no class that extends BaseComposite', { 'index.ts': 'export const handler = () => {}' }],
  ['serves no handler', { 'index.ts': "export { responseTo as handler } from '@crossweave/runner'" }],
  ['index.ts:1:7: Unexpected "="', { 'index.ts': `void  = 1\n${PLAIN}` }],
  ['index.ts:1:1: TypeScript namespaces', { 'index.ts': `namespace A { export const a = 1 }\n${PLAIN}` }],
  ['index.ts:1:8: Could not resolve "left-pad": install it', { 'index.ts': `import 'left-pad'\n${PLAIN}` }],
  ['the dependency ms is not installed', { 'package.json': { dependencies: { ms: '2' } }, 'index.ts': PLAIN }],
  [
    "cannot use tsconfig.json's paths",
    {
      'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./*'] } } },
      'a.ts': '',
      'index.ts': `import '@/a'\n${PLAIN}`,
    },
  ],
  ['./.env may hold secrets', { '.env': '', 'index.ts': `import './.env'\n${PLAIN}` }],
  ['not installed for linux/arm64: choose --platform linux/amd64', withNative({}, { 'build/a.node': elf(62) })],
  ['not installed for linux/amd64 or linux/arm64: build on Linux', withNative({}, { 'a.node': 'Mach-O' })],
  [
    'fast has native code, which is not installed for linux/arm64',
    {
      ...withNative({ optionalDependencies: { 'fast-linux-x64': '1', 'fast-linux-arm64': '1' } }, {}),
      ...npmPackage('node_modules/fast-linux-x64', { os: ['linux'], cpu: ['x64'] }, { 'bin/fast': '' }),
    },
  ],
  [
    'crossplane.yaml:7:15: other packages ship CRDs',
    { 'index.ts': PLAIN, 'crossplane.yaml': META + crd('crossweave.fn.crossplane.io') },
  ],
  ['Did you mean capabilities?', { 'index.ts': PLAIN, 'crossplane.yaml': `${META}spec: {capabilites: [operation]}` }],
  ['not Secret', { 'index.ts': PLAIN, 'crossplane.yaml': `${META}---\nkind: Secret` }],
  ['found no Function', { 'index.ts': PLAIN, 'crossplane.yaml': 'kind: Provider' }],
  ["does not start with a registry's host", { 'index.ts': PLAIN }, '.', '--push=acme/site:v1'],
  ['takes OS/CPU', { 'index.ts': PLAIN }, '.', '--platform=arm64'],
  ['no base image is for linux/s390x', { 'index.ts': PLAIN }, '.', '--platform=linux/s390x'],
])('a mistake is named, and an earlier package stays: %s', async (message, files, folder = '.', ...flags) => {
  const outs = scratch()
  writeFileSync(join(outs, 'a.tar'), 'earlier')
  const failure = await image(join(project(files), folder), join(outs, 'a.tar'), ...flags).catch((error) => error)
  expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining(message) })
  expect(failure.stderr).not.toContain('SECRET-VALUE')
  expect([readdirSync(outs), readFileSync(join(outs, 'a.tar'), 'utf8')]).toEqual([['a.tar'], 'earlier'])
})

test('a secret stays behind though the code names it, its folder or its package, and a comment names nothing', async () => {
  const key = `-----BEGIN OPENSSH PRIVATE KEY-----\n${'A'.repeat(64)}\nSECRET-VALUE`
  const head = `
    import { readFileSync } from 'node:fs'
    import 'local'
    // const old = readFileSync(new URL('./old.txt', import.meta.url))
    /*! join(import.meta.dirname, 'older') */
    const read = (name) => readFileSync(new URL(\`./config/\${name}\`, import.meta.url), 'utf8')`
  const folder = project({
    ...npmPackage('node_modules/local', {}, { 'index.js': '', 'deploy-key': key }),
    'package.json': { type: 'module', files: ['config/built.txt'] },
    'index.ts': composing("{ a: read('eu.yaml'), b: read('built.txt'), c: read('tls.tmpl') }", head),
    '.gitignore': 'token.txt\nbuilt.txt\nnode_modules',
    'old.txt': 'SECRET-VALUE',
    'older/password': 'SECRET-VALUE',
    'config/eu.yaml': 'eu',
    'config/built.txt': 'built',
    'config/tls.tmpl': '-----BEGIN PRIVATE KEY-----\n{{ key }}',
    'config/token.txt': 'SECRET-VALUE',
    'config/prod.env': 'SECRET-VALUE',
    'config/deploy.pem': key,
    'config/terraform.tfstate.backup': 'SECRET-VALUE',
    'config/account.json': { private_key: key },
    'config/aws': `[default]\naws_secret_access_key = ${'a'.repeat(40)} # SECRET-VALUE`,
    'config/staging.yaml': 'apiVersion: v1\nkind: Config\nusers:\n- user: { token: SECRET-VALUE }',
  })
  spawnSync('git', ['init', '--quiet'], { cwd: folder })
  const { root, main, stderr } = await unpacked(folder)
  expectNoSecret(root)
  expect(stderr).toMatch(/deploy\.pem is left out, as it may hold secrets.*token\.txt is left out, as git ignores it/s)
  expect(stderr).not.toMatch(/built\.txt is left out/)
  expect(await (await caller(main))()).toEqual({
    out: { a: 'eu', b: 'built', c: '-----BEGIN PRIVATE KEY-----\n{{ key }}' },
  })
})
