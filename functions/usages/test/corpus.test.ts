import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { score, unsteadyLosses, VARIANTS } from './corpus/measure.ts'
import { readProvider } from './corpus/provider.ts'
import { reconcile } from './corpus/scene.ts'

const folder = process.env.CROSSWEAVE_PROVIDERS
const GENERATED = 'examples-generated'
const MINUTES = 60_000

async function measure(label, scenes) {
  const total = { links: 0, missed: 0, unreported: 0, wrong: 0, unanswered: 0 }
  for (const scene of scenes) {
    const { links, missed, unreported, wrong, unanswered } = await score(scene)
    total.links += links
    total.missed += missed.length
    total.unreported += unreported.length
    total.wrong += wrong.length
    total.unanswered += unanswered.length
  }
  const found = 1 - total.missed / total.links
  console.log(`${label}: ${(100 * found).toFixed(2)}% found, ${JSON.stringify(total)}`)
  return { ...total, found, wrongIn2000: (2000 * total.wrong) / total.links }
}

describe.each(['aws', 'azure', 'gcp'])('the examples of provider-upjet-%s', (cloud) => {
  const root = folder && join(folder, `provider-upjet-${cloud}`)
  if (!root || !existsSync(root)) {
    test.skip('are not measured, as CROSSWEAVE_PROVIDERS names no folder with a checkout of it')
    return
  }
  const scenes = {}
  beforeAll(() => {
    const provider = readProvider(root)
    const examples = provider.examplesIn('examples')
    for (const ids of ['provider', 'names']) scenes[ids] = examples.map((file) => reconcile(provider, file, ids))
  }, 5 * MINUTES)

  test.each(['provider', 'names'])('as written, with ids by %s', { timeout: 5 * MINUTES }, async (ids) => {
    const { links, found, unreported, wrongIn2000 } = await measure(`${cloud}, as written, ids by ${ids}`, scenes[ids])
    expect(links).toBeGreaterThan(1000)
    expect(found).toBeGreaterThanOrEqual(0.99)
    expect(wrongIn2000).toBeLessThanOrEqual(1)
    expect(unreported).toBe(0)
  })

  // The rules were fitted to `examples`. These show what they make of other manifests.
  test('generated', { timeout: 10 * MINUTES }, async ({ skip }) => {
    skip(!existsSync(join(root, GENERATED)), `the checkout has no ${GENERATED}`)
    const provider = readProvider(root)
    const others = provider.examplesIn(GENERATED).map((file) => reconcile(provider, file, 'provider'))
    const { found, wrongIn2000 } = await measure(`${cloud}, generated`, others)
    expect(found).toBeGreaterThanOrEqual(0.98)
    expect(wrongIn2000).toBeLessThanOrEqual(13)
  })

  // These withhold evidence, so their bounds only keep the figures from sliding.
  test.each(Object.keys(VARIANTS))('%s', { timeout: 10 * MINUTES }, async (variant) => {
    const { found, wrongIn2000 } = await measure(`${cloud}, ${variant}`, scenes.provider.flatMap(VARIANTS[variant]))
    expect(found).toBeGreaterThanOrEqual(0.85)
    expect(wrongIn2000).toBeLessThanOrEqual(9)
  })

  test('keep their Usages when statuses are lost', { timeout: 30 * MINUTES }, async () => {
    const unsteady = []
    for (const scene of [...scenes.provider, ...scenes.provider.flatMap(VARIANTS['values only'])]) {
      for (const loss of await unsteadyLosses(scene)) unsteady.push({ file: scene.file, ...loss })
    }
    expect(unsteady).toEqual([])
  })
})
