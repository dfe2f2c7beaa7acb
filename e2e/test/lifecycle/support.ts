import { expect } from 'vitest'
import { Model } from './model.ts'
import { script, usages } from './steps.ts'

/** The ways to run a script's body: each gives the pipeline for it. */
export const PIPELINES = [
  ['a script alone', (body) => [script(body)]],
  ['a script that makes Usages', (body) => [script(`this.usages = true; ${body}`)]],
  ['the usages step', (body) => [script(body), usages()]],
  [
    'scripts before and after',
    (body) => [
      script(''),
      script(body),
      script('for (const [, r] of this.resources) r.metadata.labels.seen = "yes"'),
      usages(),
    ],
  ],
]

/** An XR that has come to rest. From then on, no link may point at what is going or gone. */
export async function running(steps, options) {
  const model = new Model(steps, options)
  await model.settle()
  expect(model.last.fatal).toBeUndefined()
  model.check = () => expect(danglingLinks(model)).toEqual([])
  model.log = []
  return model
}

/** Judged by both the spec and what the provider has put into effect. */
export function danglingLinks({ objects }) {
  const standing = objects
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata }) => `id-of-${metadata.uid}`)
  return objects.flatMap(({ spec, status }) =>
    [spec?.forProvider?.link, status?.atProvider?.link]
      .filter((link) => link && !standing.includes(link))
      .map((link) => `${spec.forProvider.role} -> ${link}`),
  )
}

export const uids = ({ objects }) => objects.map(({ metadata }) => metadata.uid).sort()
export const idOf = ({ metadata }) => `id-of-${metadata.uid}`
export const verbs = ({ log }) => log.map((line) => line.split(' ')[0])

export function expectSettled(model) {
  expect(model.last.fatal).toBeUndefined()
  expect(model.refusals).toEqual([])
  expect([model.condition('Ready').status, model.condition('ChangesApplied')?.status ?? 'True']).toEqual([
    'True',
    'True',
  ])
  expect(model.last.results).toEqual([])
}
