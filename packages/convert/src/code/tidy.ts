// What a person would do before committing a script. None of it changes what the script does.

import { BLANK, constant, literal, name, path, run, THIS } from './build.ts'
import { composedKindOf, isOwnMember } from './composed.ts'
import { isIdentifier, type Names } from './names.ts'
import { codeOf, hasLines, WIDTH } from './print.ts'
import { withRepeatsShared } from './repeats.ts'
import type { Expression, Script, Statement } from './syntax.ts'
import { type Node, rewrite, walk } from './walk.ts'

export function tidy(given: Script, names: Names): Script {
  const script = withTextsNamed(withApiVersionsNamed(withRepeatsShared(withoutUnused(given), names), names), names)
  const variables = new Map<string, string>()
  return {
    ...script,
    declarations: spaced(script.declarations),
    body: withSpecUnpacked(withLabelsNamed(script.body, names), names, variables),
    methods: script.methods.map((method) => ({ ...method, body: withSpecUnpacked(method.body, names, variables) })),
  }
}

/** A constant that nothing reads goes. A call in it stays, for what it does. */
function withoutUnused(script: Script): Script {
  const used = new Set<string>()
  walk(script, (node) => node.kind !== 'name' || used.add(node.name))
  let isChanged = false
  const result = rewrite(script, (node) => {
    if (node.kind !== 'const' || typeof node.pattern !== 'string' || used.has(node.pattern) || !node.value)
      return undefined
    const { value, comments } = node
    let hasCall = false
    walk(value, (inner) => (hasCall ||= inner.kind === 'call'))
    if (hasCall && !composedKindOf(value)) return undefined
    isChanged = true
    return hasCall ? { ...run(value), comments } : { kind: 'comment', comments }
  })
  return isChanged ? withoutUnused(result) : result
}

/** `ec2.aws.upbound.io/v1beta1` becomes `EC2` if it is used more than once, or makes a line too long. */
function withApiVersionsNamed(script: Script, names: Names): Script {
  const uses = new Map<string, Node[]>()
  const wide = new Set<Node>()
  walk(script, (node) => {
    const [version] = composedKindOf(node) ?? []
    if (version?.kind !== 'literal' || typeof version.value !== 'string' || !version.value.includes('.')) return
    uses.set(version.value, [...(uses.get(version.value) ?? []), version])
  })
  walk(script.body, (node) => {
    if (node.kind !== 'const' || !node.value) return
    const [version] = composedKindOf(node.value) ?? []
    if (version && `    const ${node.pattern} = ${codeOf(node.value)}`.length > WIDTH) wide.add(version)
  })
  const repeated = [...uses].filter(([, nodes]) => nodes.length > 1 || nodes.some((node) => wide.has(node)))
  return withConstants(script, repeated, (text) => {
    const [group = '', provider] = text.split('.')
    return names.constant(group, `${group} ${text.split('/')[1]}`, `${provider} ${group}`)
  })
}

/** Text of many lines, such as a policy, is named for its field. Its lines cannot be indented with the code. */
function withTextsNamed(script: Script, names: Names): Script {
  const uses = new Map<string, Node[]>()
  const fields = new Map<string, string[]>()
  let owner = ''
  const add = (key: unknown, value: Expression) => {
    if (
      typeof key !== 'string' ||
      value.kind !== 'literal' ||
      typeof value.value !== 'string' ||
      !hasLines(value.value)
    )
      return
    uses.set(value.value, [...(uses.get(value.value) ?? []), value])
    if (!fields.has(value.value)) fields.set(value.value, [key, `${owner} ${key}`])
  }
  walk([script.body, script.methods], (node) => {
    if (node.kind === 'const' && node.value && composedKindOf(node.value)) owner = String(node.pattern)
    if (node.kind === 'call' && node.args[0]?.kind === 'literal' && node.args[1]?.kind === 'object')
      owner = String(node.args[0].value)
    if (node.kind === 'assign' && node.target.kind === 'member') add(node.target.key, node.value)
    if (node.kind === 'object')
      for (const member of node.members) if (member.kind === 'property') add(member.key, member.value)
  })
  const isShared = (key: string | undefined) => [...fields.values()].filter(([each]) => each === key).length > 1
  return withConstants(script, [...uses], (text) => {
    const wishes = fields.get(text) ?? []
    return names.constant(...wishes.slice(isShared(wishes[0]) ? 1 : 0))
  })
}

function withConstants(script: Script, texts: [string, Node[]][], nameFor: (text: string) => string): Script {
  const replacements = new Map<Node, Node>()
  const constants = texts.map(([text, nodes]) => {
    const identifier = nameFor(text)
    for (const node of nodes) replacements.set(node, { ...name(identifier), comments: node.comments })
    return constant(identifier, literal(text))
  })
  const result = rewrite(script, (node) => replacements.get(node))
  return {
    ...result,
    declarations: [...constants.filter(isShort), ...result.declarations, ...constants.filter((each) => !isShort(each))],
  }
}

/** `const claimName = this.metadata.labels['crossplane.io/claim-name']`, for a label that is read more than twice. */
function withLabelsNamed(body: readonly Statement[], names: Names): readonly Statement[] {
  const uses = new Map<string, Node[]>()
  walk(body, (node) => {
    if (node.kind !== 'member' || typeof node.key !== 'string' || node.object.kind !== 'member') return
    if (node.object.key === 'labels' && isOwnMember(node.object.object, 'metadata'))
      uses.set(node.key, [...(uses.get(node.key) ?? []), node])
  })
  const replacements = new Map<Node, Node>()
  const constants = [...uses].flatMap(([key, nodes]) => {
    if (nodes.length < 3) return []
    const identifier = names.variable(key.slice(key.indexOf('/') + 1), `${key} label`)
    for (const node of nodes) replacements.set(node, { ...name(identifier), comments: node.comments })
    return [constant(identifier, path(THIS, 'metadata', 'labels', key))]
  })
  return [...constants, ...rewrite(body, (node) => replacements.get(node))]
}

/** `const { region } = this.spec`, in a function that reads the same fields again and again. */
function withSpecUnpacked(
  body: readonly Statement[],
  names: Names,
  variables: Map<string, string>,
): readonly Statement[] {
  const keyOf = (node: Node) =>
    node.kind === 'member' && typeof node.key === 'string' && isIdentifier(node.key) && isOwnMember(node.object, 'spec')
      ? node.key
      : undefined
  const counts = new Map<string, number>()
  walk(body, (node) => {
    const key = keyOf(node)
    if (key) counts.set(key, (counts.get(key) ?? 0) + 1)
  })
  // A field that is read once goes along only if they all fit on a line.
  const free = [...counts.keys()].filter((key) => variables.has(key) || names.isFree(key))
  const repeated = free.filter((key) => (counts.get(key) ?? 0) > 1)
  const keys = `    const { ${free.join(', ')} } = this.spec`.length <= WIDTH ? free : repeated
  if (repeated.reduce((sum, key) => sum + (counts.get(key) ?? 0) - 1, 0) < 2) return body
  for (const key of keys) if (!variables.has(key)) variables.set(key, names.field(key))
  const variableFor = (key: string) => variables.get(key) as string
  const unpacked = rewrite(body, (node) => {
    const key = keyOf(node)
    return key && keys.includes(key) ? { ...name(variableFor(key)), comments: node.comments } : undefined
  })
  const fields = keys.sort().map((key) => [key, variableFor(key)] as const)
  return [
    constant({ fields }, path(THIS, 'spec')),

    ...unpacked,
  ]
}

/** Constants of one line stand together, and all else apart. */
function spaced(declarations: readonly Statement[]): Statement[] {
  return declarations.flatMap((each) => (isShort(each) || each.kind === 'comment' ? [each] : [BLANK, each, BLANK]))
}

function isShort(node: Statement): boolean {
  return node.kind === 'const' && node.value?.kind === 'literal' && !hasLines(String(node.value.value))
}
