// The same objects go to a real API server and to packages/schemas.
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { builtInKind, builtInKinds, checkObject, kindInDocument, kindsOf } from '../../packages/schemas/dist/index.js'
import { CASES, edited, VALID } from '../../packages/schemas/test/cases/built-in.ts'
import { crdWith, fieldsFor, objectWith, RULES, UNSUPPORTED } from '../../packages/schemas/test/cases/rules.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { eventually } from '../support/eventually.ts'
import { FORMATS, pathsIn, randomFrom, randomSchema, randomValue } from '../support/random-schemas.ts'

const SEED = Number(process.env.SEED ?? 1)
const RUNS = Number(process.env.RUNS ?? 400)

describe.skipIf(apiServerMissing)('an API server and the validator', () => {
  let server: ApiServer
  beforeAll(async () => {
    server = await startApiServer()
  })
  afterAll(() => server?.stop())

  const rootOf = (apiVersion) => `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`
  const documentOf = (apiVersion) => server.kube.send('GET', `/openapi/v3${rootOf(apiVersion)}`)

  /** Why the server refuses an object, if it does. It stores nothing. */
  async function refusal(object, { isServerSide = true } = {}) {
    const { name, namespaced } = await server.kube.resourceOf(object)
    const path = `${rootOf(object.apiVersion)}${namespaced ? '/namespaces/default' : ''}/${name}`
    const sent = isServerSide
      ? server.kube.send(
          'PATCH',
          `${path}/${encodeURIComponent(object.metadata.name)}?dryRun=All&fieldManager=e2e`,
          object,
          'application/apply-patch+yaml',
        )
      : server.kube.send('POST', `${path}?dryRun=All&fieldValidation=Strict`, object)
    return sent.then(
      () => undefined,
      (error) => {
        if (![400, 413, 422, 500].includes(error.code)) throw error
        return error.message.replace(/^.*?: /, '').slice(0, 300)
      },
    )
  }

  /** Both verdicts on each object. */
  async function compare(objects, kindOf, options = { isServerSide: true }) {
    const all = []
    for (const object of objects) {
      const ours = checkObject(object, kindOf(object), options).violations[0]?.message
      all.push({
        object: JSON.stringify(object.spec ?? object).slice(0, 300),
        ours,
        theirs: await refusal(object, options),
      })
    }
    return {
      refusedValid: all.filter(({ ours, theirs }) => ours && !theirs),
      acceptedInvalid: all.filter(({ ours, theirs }) => !ours && theirs),
      refused: all.filter(({ theirs }) => theirs).length,
    }
  }
  const AGREED = { refusedValid: [], acceptedInvalid: [] }

  async function defined(crd) {
    await server.kube.define(crd)
    const [kind] = kindsOf(crd)
    return () => kind
  }

  it('know the same built-in kinds, with the same scopes, fields, types and enums', async () => {
    const { groups } = await server.kube.send('GET', '/apis')
    const versions = ['v1', ...groups.flatMap((group) => group.versions.map(({ groupVersion }) => groupVersion))]
    const differences = []
    const walk = (theirs, ours, at) => {
      const missing = theirs.enum?.filter((choice) => ours?.enum && !ours.enum.includes(choice))
      const format = (schema) => ['byte', 'int32', 'date-time'].find((each) => each === schema.format)
      if (!ours || missing?.length || (ours.type && (ours.type !== theirs.type || format(ours) !== format(theirs))))
        return differences.push(at)
      if (!ours.type) return
      for (const [name, each] of theirs.properties ?? []) walk(each, ours.properties.get(name), `${at}.${name}`)
      for (const inner of ['items', 'rest']) if (theirs[inner]) walk(theirs[inner], ours[inner], `${at}[]`)
    }
    let count = 0
    for (const apiVersion of versions.filter((each) => !each.startsWith('example.org'))) {
      const { resources } = await server.kube.send('GET', rootOf(apiVersion))
      const document = await documentOf(apiVersion)
      for (const { kind, namespaced } of resources.filter(({ name }) => !name.includes('/'))) {
        const [theirs, ours] = [kindInDocument(document, { apiVersion, kind }), builtInKind({ apiVersion, kind })]
        expect([kind, ours?.isNamespaced, theirs.isNamespaced]).toEqual([kind, namespaced, namespaced])
        walk(theirs.schema, ours.schema, kind)
        count++
      }
    }
    expect(differences).toEqual([])
    expect(count).toBeGreaterThan(builtInKinds().length - 10)
  })

  it("agree on written objects of built-in kinds, by the package's schemas and by the cluster's", async () => {
    const objects = [...Object.values(VALID), ...CASES.map(([object]) => object)]
    const refused = CASES.filter(([, says]) => says).length
    expect(await compare(objects, builtInKind)).toEqual({ ...AGREED, refused })
    const documents = new Map()
    for (const { apiVersion } of objects)
      if (!documents.has(apiVersion)) documents.set(apiVersion, await documentOf(apiVersion))
    expect(await compare(objects, (type) => kindInDocument(documents.get(type.apiVersion), type))).toEqual({
      ...AGREED,
      refused,
    })
  })

  it('know the same keys of the lists of built-in kinds', async () => {
    const differences = new Set()
    for (const type of builtInKinds()) {
      const document = await documentOf(type.apiVersion)
      const walk = (schema) => {
        const [, theirs] =
          Object.entries(document.components.schemas).find(([name]) => name.endsWith(`.${schema.name}`)) ?? []
        for (const [field, each] of schema.properties ?? []) {
          if (field === 'status' || field === 'metadata') continue
          const published = theirs?.properties?.[field]
          if (published && `${published['x-kubernetes-list-map-keys']}` !== `${each.appliedBy}`)
            differences.add(`${schema.name}.${field}: ${published['x-kubernetes-list-map-keys']}`)
          walk(each.items ?? each)
        }
      }
      walk(builtInKind(type).schema)
    }
    expect([...differences]).toEqual([])
  })

  it('agree on the names that each kind may have', async () => {
    const names = [
      'a.b',
      '1a',
      'A',
      'a:b',
      'a_b',
      'a-',
      ...[52, 53, 63, 64, 253, 254].map((length) => 'a'.repeat(length)),
    ]
    const objects = Object.values(VALID).flatMap((object) =>
      names.map((name) => edited(object, ['metadata', 'name'], name)),
    )
    expect(await compare(objects, builtInKind)).toMatchObject(AGREED)
  })

  it('refuse no valid variation of a built-in object, and most that are invalid', async () => {
    const random = randomFrom(SEED)
    const values = [
      undefined,
      undefined,
      undefined,
      null,
      '',
      0,
      -1,
      70000,
      1.5,
      true,
      'a',
      'A b',
      '80',
      [],
      {},
      { z: 'a' },
    ]
    const objects = Array.from({ length: 2 * RUNS }, () => {
      const object = random.pick(Object.values(VALID))
      const paths = pathsIn(object).filter((path) => !/^(apiVersion|kind|metadata(,name)?)$/.test(path.join()))
      const path = random.pick(paths)
      return edited(object, path, random.pick(values))
    })
    const { refusedValid, acceptedInvalid, refused } = await compare(objects, builtInKind)
    console.log(
      `built-in: ${objects.length} objects, ${refused} refused by the server, ${acceptedInvalid.length} of those missed`,
    )
    if (process.env.SHOW_MISSED)
      console.log(
        acceptedInvalid
          .map(({ theirs }) => theirs.slice(0, 200))
          .sort()
          .join('\n'),
      )
    expect(refusedValid).toEqual([])
    expect(acceptedInvalid.length).toBeLessThan(refused / 4)
  })

  it.each([true, false])('agree on generated schemas and values (server-side: %s)', async (isServerSide) => {
    const random = randomFrom(SEED + Number(isServerSide))
    const name = isServerSide ? 'Applied' : 'Created'
    const fields = Object.fromEntries(
      Array.from({ length: RUNS / 4 }, (_, index) => [`f${index}`, randomSchema(random)]),
    )
    const kindOf = await defined(crdWith(name, fields))
    const objects = Object.entries(fields).flatMap(([field, schema]) =>
      Array.from({ length: 6 }, () => objectWith(name, { [field]: randomValue(random, schema) })),
    )
    const result = await compare(objects, kindOf, { isServerSide })
    console.log(`generated: ${objects.length} objects, ${result.refused} refused by the server`)
    expect(result).toMatchObject(AGREED)
    expect(result.refused).toBeGreaterThan(objects.length / 10)
    expect(result.refused).toBeLessThan(objects.length * 0.9)
  })

  it('agree on formats', async () => {
    const fields = Object.fromEntries(Object.keys(FORMATS).map((format) => [format, { type: 'string', format }]))
    const kindOf = await defined(crdWith('Format', fields))
    const objects = Object.entries(FORMATS).flatMap(([format, texts]) =>
      texts.map((text) => objectWith('Format', { [format]: text })),
    )
    expect(await compare(objects, kindOf)).toMatchObject(AGREED)
  })

  it("agree on CEL rules, read from the CRD and from the cluster's OpenAPI", async () => {
    const kindOf = await defined(crdWith('Rule', fieldsFor(RULES)))
    const objects = RULES.flatMap(([, , good, bad], index) =>
      [...good, ...bad].map((value) => objectWith('Rule', { [`f${index}`]: value })),
    )
    const refused = RULES.flatMap(([, , , bad]) => bad).length
    expect(await compare(objects, kindOf)).toEqual({ ...AGREED, refused })
    const published = await eventually(async () => kindInDocument(await documentOf('example.org/v1'), objects[0]))
    expect(await compare(objects, () => published)).toEqual({ ...AGREED, refused })
  })

  it('differ on the rules that are said to be unchecked', async () => {
    const kindOf = await defined(crdWith('Gap', fieldsFor(UNSUPPORTED)))
    const objects = UNSUPPORTED.map(([, , value], index) => objectWith('Gap', { [`f${index}`]: value }))
    expect((await compare(objects, kindOf)).acceptedInvalid).toHaveLength(objects.length)
  })

  it('agree on updates: transition rules, and old values that a new schema would refuse', async () => {
    const ruled = (schema, rule, more = {}) => ({ ...schema, 'x-kubernetes-validations': [{ rule, ...more }] })
    const [text, integer] = [{ type: 'string', maxLength: 9 }, { type: 'integer' }]
    const item = { type: 'object', required: ['id'], properties: { id: text, size: ruled(integer, 'self >= oldSelf') } }
    const fields = {
      fixed: ruled(text, 'self == oldSelf'),
      disks: {
        type: 'array',
        maxItems: 9,
        items: item,
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['id'],
      },
      once: ruled(integer, 'oldSelf.hasValue() || self == 1', { optionalOldSelf: true }),
      later: ruled(integer, 'oldSelf.orValue(0) < self', { optionalOldSelf: true }),
      old: text,
    }
    await server.kube.define(crdWith('Update', fields))
    const spec = { fixed: 'a', disks: [{ id: 'a', size: 2 }], once: 1, old: 'long' }
    const previous = await server.kube.apply(objectWith('Update', spec))
    const kindOf = await defined(crdWith('Update', { ...fields, old: { ...text, maxLength: 1 } }))
    await eventually(() => refusal(objectWith('Update', { ...spec, old: 'xx' })))
    const changes = [{}, { fixed: 'b' }, { once: 2 }, { later: 0 }, { later: 1 }, { old: 'longer' }]
    const disks = [
      [
        { id: 'b', size: 1 },
        { id: 'a', size: 3 },
      ],
      [
        { id: 'b', size: 5 },
        { id: 'a', size: 1 },
      ],
    ]
    const objects = [...changes, ...disks.map((each) => ({ disks: each }))].map((change) =>
      objectWith('Update', { ...spec, ...change }),
    )
    expect(await compare(objects, kindOf, { isServerSide: true, previous })).toEqual({ ...AGREED, refused: 4 })
  })
})
