import { textAt } from '@crossweave/resource'
import { didYouMean, suggest } from '@crossweave/schemas'
import { functionOf } from '../our-functions.ts'
import { stepsOf } from '../steps.ts'
import { type Finding, warningAt } from './finding.ts'
import type { CheckFunctions } from './functions.ts'
import { keyMentions } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import type { Subject } from './subject.ts'

/** The status matchers that fit no key: none that was rendered, and none that a script could make for another XR. */
export function checkMatchers(rehearsals: Rehearsal[], subject: Subject, functions: CheckFunctions): Finding[] {
  const { manifest, sources, hasUnseenSteps } = subject
  const mentions = keyMentions(sources)
  const resources = [
    ...rehearsals.flatMap(({ resources }) =>
      Object.entries(resources).map(([key, object]) => ({ key, name: textAt(object, ['metadata', 'name']) })),
    ),
    ...rehearsals.flatMap(({ held }) => held.map((key) => ({ key }))),
    ...mentions.filter(({ isComputed }) => !isComputed).map(({ text }) => ({ key: text })),
  ]
  if (hasUnseenSteps || resources.length === 0) return []

  const keys = resources.map(({ key }) => key)
  const hasRendered = rehearsals.some(({ failure }) => !failure)
  const mayBeComputed = (pattern: string) => {
    const start = /^\^?([\w-]*)/.exec(pattern)?.[1] ?? ''
    return mentions.some(({ text, isComputed }) => {
      if (!isComputed) return false
      if (text !== '') return text.startsWith(start) || start.startsWith(text)
      return !hasRendered || sources.some((source) => source.text.includes(start))
    })
  }
  return stepsOf(manifest.value)
    .filter((step) => functionOf(step) === 'status')
    .flatMap((step) =>
      functions.status.findUnmatchedPatterns(step.input, resources).flatMap(({ path, message, keysByName }) => {
        const pattern = textAt(step.input, path) ?? ''
        const place = manifest.placeOf([...step.path, 'input', ...path])
        if (keysByName.length > 0) return warningAt(place, 'matcher', message, keysByName[0])
        if (mayBeComputed(pattern)) return []
        const suggestion = suggest(pattern, keys)
        return warningAt(place, 'matcher', message + didYouMean(suggestion), suggestion)
      }),
    )
}
