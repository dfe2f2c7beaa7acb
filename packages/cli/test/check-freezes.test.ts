import { expect, test } from 'vitest'
import { expectAtMarks, findingsOf, inCompose } from './support/marked.ts'

const MERGE = "import merge from 'merge'"
const PACKAGE = {
  'node_modules/merge/package.json': '{"name": "merge", "type": "module", "main": "index.js"}',
  'node_modules/merge/index.js': `export default function merge(target, source) {
  const set = Reflect.set.bind(null, target)
  for (const key of Reflect.ownKeys(source)) set(key, source[key])
  return target
}`,
}
const GUESS = `const values = { replicas: 1 }
if (db.status.atProvider.ha) merge(values, { replicas: 3 })
map.data.values = JSON.stringify(values)`

test.each([
  ['a file', './main.ts', 'main.ts'],
  ['an inline script', `${MERGE}\n${inCompose(GUESS)}`, 'composition.yaml'],
])('an imported call that a guess skips is pointed out once, in %s', async (_, composite, file) => {
  const findings = await findingsOf([composite], { ...PACKAGE, 'main.ts': `${MERGE}\n${inCompose(GUESS)}` })
  expect(findings.filter(({ rule }) => rule === 'freeze')).toMatchObject([
    {
      file,
      severity: 'warning',
      message: expect.stringMatching(/^this line freezes the pass while status.atProvider.ha of db is missing, as it /),
      frame: expect.stringMatching(/^> .*\| +if \(db.status.atProvider.ha\) merge/m),
    },
  ])
})

test('ordinary guards, a call outside the test, and a kept random value freeze nothing', async () => {
  const scripts = [
    "if (db.status.atProvider.ha) map.data.mode = 'cluster'",
    "if (!db.status.atProvider.id) return\nthis.resources.replica('v1', 'ConfigMap').data.id = db.status.atProvider.id",
    'const large = merge({ replicas: 1 }, { replicas: 3 })\nmap.spec.values = db.status.atProvider.ha ? large : {}',
    "const secret = this.resources.secret('v1', 'Secret')\nsecret.data.password = known(secret.observed.data.password) ?? Base64.encode(crypto.randomUUID())",
  ]
  await expectAtMarks(
    'freeze',
    scripts.map((body) => `${MERGE}\n${inCompose(body)}`),
    PACKAGE,
  )
})
