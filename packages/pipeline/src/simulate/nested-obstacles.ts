import { messageMask } from './mask-messages.ts'
import { findObstacles } from './obstacles.ts'
import type { Tree } from './tree.ts'
import { describeUnwritten, unwrittenIn, whyUnwritten } from './unwritten.ts'

/** Why a run that has stopped changing is not done. The deepest causes come first, each after the path of its XR. */
export function obstaclesIn(tree: Tree, path = ''): string[] {
  const { engine, controller, children, problems } = tree
  const last = tree.rounds.at(-1)
  const below = new Map<string, string[]>()
  for (const [key, child] of children) {
    if (last?.children?.[key]) below.set(key, obstaclesIn(child, path ? `${path}/${key}` : key))
  }
  const isExplained = (key: string) => problems.has(key) || (below.get(key)?.length ?? 0) > 0
  const whyLacking = (key: string, field: string) => {
    const child = children.get(key)
    if (isExplained(key)) return `${key} is stuck too`
    if (!child || !below.has(key)) return undefined
    return whyUnwritten(child, field) ?? `${key} has not got that from its own resources`
  }

  const found = controller.failure
    ? [controller.failure]
    : last
      ? findObstacles(engine, last, { isExplained, whyLacking })
      : []
  // A patch says nothing when its source is missing, so only this tells what it is that holds things up.
  const isTold = (field: string) => last?.waits.some(({ from }) => from === field)
  const silent = found.length > 0 ? unwrittenIn(tree).filter(({ field }) => !isTold(field)) : []
  const own = [
    ...[...problems].map(([key, problem]) => `${key} has no Composition: ${problem}`),
    ...tree.leftBehind,
    ...silent.map(describeUnwritten),
    ...found.filter(
      (sentence) => ![...problems.keys(), ...below.keys()].some((key) => sentence === `${key} is not ready`),
    ),
  ]
  return [
    ...[...below.values()].flat(),
    ...own.map(messageMask(engine)).map((sentence) => (path ? `in ${path}: ${sentence}` : sentence)),
  ]
}
