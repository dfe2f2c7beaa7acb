import { describe, expect, test } from 'vitest'
import { compose, fatalOf, live, things } from './support.ts'

const CATCHERS = [
  (code) => `try { ${code} } catch {}`,
  (code) => `(() => { try { ${code} } finally { return } })()`,
  (code) => `await Promise.allSettled([(async () => { ${code} })()])`,
]

describe.each([
  ['this.resources[`zone-${db.connection.password}`]("example.org/v1", "Thing")', 'cannot be made from a secret'],
  ['this.resources[`zone-${this.spec.zone}`]("example.org/v1", "Thing")', 'spec.zone is undefined'],
  ['app.movedFrom("app")', 'cannot be moved from its own key'],
  ['app.ignoreChanges("spec..size")', 'ignoreChanges cannot take'],
  ['app.protect = "true"', 'protect must be true or false'],
  ['this.generate("password", { length: 0, namespace: "team" })', 'length'],
])('a refusal of %s', (code, message) => {
  const state = { observed: { db: live('db', { atProvider: {} }) }, connections: { db: { password: 'hunter2' } } }

  test.each(CATCHERS.map((wrap) => wrap(code)))('fails the pass, also in: %s', async (body) => {
    expect(await fatalOf(`${things('db', 'app')} ${body}`, state)).toContain(message)
  })
})

test('a caught refusal that a guess led to removes nothing', async () => {
  const body = `${things('db')} if (!db.status.atProvider.id) try { db.protect = 'yes' } catch {}`
  const { resources } = await compose(body, { observed: { db: live('db'), old: live('old') } })
  expect(Object.keys(resources).sort()).toEqual(['db', 'old'])
})
