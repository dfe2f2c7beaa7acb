// The one rule by which every command tells our three functions from other people's.
import type { JsonValue } from '@crossweave/proto'
import { textAt } from '@crossweave/resource'
import { INPUT_GROUP } from './steps.ts'

export const INPUT_TYPES = {
  script: { apiVersion: `${INPUT_GROUP}/v1alpha1`, kind: 'Composite' },
  usages: { apiVersion: `${INPUT_GROUP}/v1alpha1`, kind: 'Usages' },
  status: { apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1', kind: 'StatusTransformation' },
}

export type FunctionName = keyof typeof INPUT_TYPES

const NAMES = Object.keys(INPUT_TYPES) as FunctionName[]
const MAX_NAME_LENGTH = 63

interface Call {
  functionName: string | undefined
  input: JsonValue | undefined
}

/**
 * Which of our functions can run a step: the one that it names, or else the one that takes its input.
 * `source` is the package of the step's Function, where that is known.
 */
export function functionOf(step: Call, source?: string): FunctionName | undefined {
  return functionNamedBy(step, source) ?? functionTaking(step.input)
}

/** Which of our functions a step names. An input is no proof: a team's own image takes a `Composite` too. */
export function functionNamedBy({ functionName = '', input }: Call, source?: string): FunctionName | undefined {
  const plain = endingOf(functionName, /^crossweave-(?:function-)?(\w+)$/)
  if (plain) return plain
  if (source !== undefined) return functionInPackage(source)

  // Through dependsOn, acme/crossweave-usages is installed as acme-crossweave-usages. So is a package of that very
  // name, which may be anybody's, so an input for some other function outweighs the name.
  const group = groupOf(input)
  if (group && !NAMES.some((name) => groupOf(INPUT_TYPES[name]) === group)) return undefined
  return endingOf(functionName, /-crossweave-(?:function-)?(\w+)$/) ?? functionCutShort(functionName, input)
}

/** Which of our functions a package is, at any registry, with or without a tag or digest. */
export function functionInPackage(source: string): FunctionName | undefined {
  return endingOf(repositoryOf(source), /(?:^|\/)crossweave[-/](?:function-)?(\w+)$/)
}

/** A package's reference without its tag and digest. */
export function repositoryOf(source: string): string {
  return source.replace(/(:[^/@]*)?(@.*)?$/, '')
}

/** The name that Crossplane gives a package which it installs as a dependency. */
export function installedName(repository: string): string {
  const [, host, path = ''] = /^(?:(localhost|[^/]*[.:][^/]*)\/)?(.*)$/s.exec(repository) ?? []
  const isOfficialImage = /^(index\.)?docker\.io$/.test(host ?? '') && !path.includes('/')
  return dnsLabel(isOfficialImage ? `library/${path}` : path)
}

/** As in Crossplane, the text is cut first and loses its underscores afterwards. */
export function dnsLabel(text: string): string {
  return text
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[./:]/g, '-')
    .replace(/[^a-z0-9-]/g, '')
    .replace(/^-+|-+$/g, '')
}

/** A long repository path loses its end, as in `…-crossweave-usa`. The input tells `script` from `status`. */
function functionCutShort(name: string, input: JsonValue | undefined): FunctionName | undefined {
  const start = /-crossweave-([a-z]+)$/.exec(name)?.[1]
  if (name.length !== MAX_NAME_LENGTH || !start) return undefined
  const fitting = NAMES.filter((each) => each.startsWith(start))
  return fitting.length === 1 ? fitting[0] : fitting.find((each) => each === functionTaking(input))
}

function functionTaking(input: JsonValue | undefined): FunctionName | undefined {
  const kind = textAt(input, ['kind'])
  // The status function takes its input in Crossweave's group too, which is where its CRD is.
  const takesGroup = (name: FunctionName) => [INPUT_GROUP, groupOf(INPUT_TYPES[name])].includes(groupOf(input))
  return NAMES.find((name) => INPUT_TYPES[name].kind === kind && takesGroup(name))
}

function endingOf(text: string, pattern: RegExp): FunctionName | undefined {
  const ending = pattern.exec(text)?.[1]
  return NAMES.find((name) => name === ending)
}

function groupOf(input: JsonValue | undefined): string | undefined {
  return textAt(input, ['apiVersion'])?.split('/')[0]
}
