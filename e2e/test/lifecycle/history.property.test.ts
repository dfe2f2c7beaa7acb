import fc from 'fast-check'
import { expect, test } from 'vitest'
import { QUOTA } from './model.ts'
import { danglingLinks, idOf, PIPELINES, running } from './support.ts'

// Four resources, each of which may link to an earlier one, go through random edits, faults and lost statuses.

const ROLES = ['a', 'b', 'c', 'd']
const role = fc.constantFrom(...ROLES)
const shapes = fc.tuple(
  ...ROLES.map((_, index) => fc.record({ source: fc.option(fc.nat(Math.max(0, index - 1))), follows: fc.boolean() })),
)
const events = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      is: fc.constant('reconcile'),
      failAfter: fc.option(fc.nat(5), { nil: undefined, freq: 2 }),
      times: fc.nat(3),
    }),
  },
  { weight: 3, arbitrary: fc.record({ is: fc.constant('zone'), role, zone: fc.constantFrom('x', 'y', 'z') }) },
  {
    weight: 7,
    arbitrary: fc.record({
      is: fc.constantFrom('rename', 'protect', 'release', 'break', 'mend', 'scale', 'delete'),
      role,
    }),
  },
  { weight: 2, arbitrary: fc.record({ is: fc.constantFrom('wipe', 'rotate') }) },
)

function bodyOf(shape, state) {
  const lines = ROLES.map((name, index) => {
    const { renames, zone, size, protect } = state[name]
    const { source, follows } = shape[index]
    const link = index > 0 && source !== null ? `link: id(${ROLES[source]}),` : ''
    const old = Array.from({ length: renames }, (_, number) => `'${name}${number}'`)
    return `const ${name} = add('${name}${renames}', { role: '${name}', ${link} zone: '${zone}', size: ${size}, replicas: 1, password })
      ${name}.movedFrom(${old}); ${name}.protect = ${protect}; ${name}.ignoreChanges('spec.forProvider.replicas')
      ${name}.replaceOn('spec.forProvider.zone', ${follows ? "'spec.forProvider.link'" : ''})`
  })
  return [`const password = this.generate('password', { rotateOn: ${state.epoch} })`, ...lines].join(';\n')
}

const isMarked = ({ metadata }) => metadata.annotations['lifecycle.crossweave.fn.crossplane.io/protect'] === 'true'

test('no protected or moved object is deleted, no link dangles, and it all ends as the script says', async () => {
  const seen = { replaced: 0, moved: 0, refused: 0 }
  const property = fc.asyncProperty(
    fc.constantFrom(...PIPELINES),
    shapes,
    fc.array(events, { minLength: 10, maxLength: 25 }),
    fc.array(fc.nat(11), { minLength: 7, maxLength: 7 }),
    async ([, pipeline], shape, history, dice) => {
      const state = { epoch: 0, ...Object.fromEntries(ROLES.map((name) => [name, { renames: 0, zone: 'x', size: 1 }])) }
      let roll = 0
      const model = await running(pipeline(bodyOf(shape, state)), { choose: (n) => dice[roll++ % dice.length] % n })
      const first = Object.fromEntries(ROLES.map((name) => [name, model.one(name)]))
      const stored = new Set()
      model.check = () => {
        expect(danglingLinks(model)).toEqual([])
        for (const { data } of model.ofKind('Secret')) stored.add(Buffer.from(data.value, 'base64').toString())
        for (const object of ROLES.flatMap(model.all)) {
          expect(isMarked(object) && object.metadata.deletionTimestamp).toBeFalsy()
          expect(stored).toContain(object.spec.forProvider.password)
        }
      }
      model.check()

      const [edited, scaled] = [new Set(), new Set()]
      for (const event of history) {
        const own = state[event.role]
        const [oldest] = model.all(event.role)
        if (event.is === 'zone') edited.add(event.role)
        if (event.is === 'zone') own.zone = event.zone
        if (event.is === 'rename') own.renames++
        if (event.is === 'protect' || event.is === 'release') own.protect = event.is === 'protect'
        if (event.is === 'break' || event.is === 'mend') own.size = event.is === 'break' ? QUOTA + 1 : 1
        if (event.is === 'scale' && oldest && scaled.add(oldest))
          model.update(oldest, ['spec', 'forProvider', 'replicas'], 5)
        if (event.is === 'rotate') state.epoch++
        if (event.is === 'wipe') model.wipeStatuses()
        if (event.is === 'delete') {
          own.protect = true
          await model.edit(pipeline(bodyOf(shape, state)))
          const marked = model.all(event.role).filter(isMarked)
          expect(marked).not.toEqual([])
          expect([...marked, model.xr].filter((object) => model.delete(object))).toEqual([])
          seen.refused++
        }
        model.steps = pipeline(bodyOf(shape, state))
        for (let count = 0; event.is === 'reconcile' && count <= event.times; count++) {
          await model.reconcile(event)
          expect(model.last.fatal).toBeUndefined()
          model.tick()
        }
      }

      for (const name of ROLES) Object.assign(state[name], { size: 1, protect: false })
      await model.edit(pipeline(bodyOf(shape, state)))
      expect([
        model.last.fatal,
        model.condition('Ready').status,
        model.condition('ChangesApplied')?.status ?? 'True',
      ]).toEqual([undefined, 'True', 'True'])
      const [secret, ...stale] = model.ofKind('Secret')
      expect(stale).toEqual([])
      for (const [index, name] of ROLES.entries()) {
        const object = model.one(name)
        const source = index > 0 && shape[index].source !== null ? ROLES[shape[index].source] : undefined
        if (shape[index].follows && edited.has(source)) edited.add(name)
        expect(object.spec.forProvider).toMatchObject({
          zone: state[name].zone,
          replicas: scaled.has(object) ? 5 : 1,
          password: Buffer.from(secret.data.value, 'base64').toString(),
          ...(source && { link: idOf(model.one(source)) }),
        })
        if (!edited.has(name)) expect(object).toBe(first[name])
        if (object !== first[name]) seen.replaced++
        else if (state[name].renames > 0) seen.moved++
      }
    },
  )
  await fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 12) })
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(0)
}, 0)
