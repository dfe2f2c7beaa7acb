import { accessSync, closeSync, constants, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, resolve, sep } from 'node:path'
import { type Document, LineCounter, parseAllDocuments } from 'yaml'
import { z } from 'zod'
import { warn } from './warn.ts'

const text = z.string().optional()
// kubectl reads YAML 1.1, in which `yes` and `on` are true.
const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false').optional()
const data = z
  .string()
  .transform((encoded) => encoded.replace(/[\r\n]/g, ''))
  .pipe(z.base64('expected base64'))
  .optional()
const extensions = z.array(z.object({ name: text, extension: z.unknown().optional() })).optional()

const execSchema = z.looseObject({
  apiVersion: text,
  command: text,
  args: z.array(z.string()).optional(),
  env: z.array(z.object({ name: text, value: text })).optional(),
  installHint: text,
  provideClusterInfo: flag,
  interactiveMode: text,
})

const clusterSchema = z.looseObject({
  server: text,
  'tls-server-name': text,
  'insecure-skip-tls-verify': flag,
  'certificate-authority': text,
  'certificate-authority-data': data,
  'proxy-url': text,
  'disable-compression': flag,
  extensions,
})

const userSchema = z.looseObject({
  'client-certificate': text,
  'client-certificate-data': data,
  'client-key': text,
  'client-key-data': data,
  token: text,
  tokenFile: text,
  as: text,
  'as-uid': text,
  'as-groups': z.array(z.string()).optional(),
  'as-user-extra': z.record(z.string(), z.array(z.string())).optional(),
  username: text,
  password: text,
  'auth-provider': z.object({ name: text, config: z.record(z.string(), z.string()).default({}) }).optional(),
  exec: execSchema.optional(),
  extensions,
})

const contextSchema = z.looseObject({ cluster: text, user: text, namespace: text, extensions })

const name = z.string().default('')
const fileSchema = z.object({
  apiVersion: z.literal('v1').optional(),
  kind: z.literal('Config').optional(),
  clusters: z.array(z.object({ name, cluster: clusterSchema.default({}) })).default([]),
  users: z.array(z.object({ name, user: userSchema.default({}) })).default([]),
  contexts: z.array(z.object({ name, context: contextSchema.default({}) })).default([]),
  'current-context': text,
})

export type Cluster = z.infer<typeof clusterSchema>
export type User = z.infer<typeof userSchema>
export type Exec = z.infer<typeof execSchema>
type Context = z.infer<typeof contextSchema>

/** A cluster, a user or a context, and where it was defined. */
export interface Entry<Fields> {
  name: string
  file: string
  /** For messages: `the user "ci" in /home/me/.kube/config`. */
  label: string
  fields: Fields
  /** Keys that mean nothing to kubectl, which are most often misspelt. */
  unknownKeys: string[]
}

export interface KubeconfigFile {
  currentContext: string | undefined
  clusters: Entry<Cluster>[]
  users: Entry<User>[]
  contexts: Entry<Context>[]
}

/** Reads one kubeconfig, with its paths made absolute. A file that is missing or empty gives `undefined`. */
export function readKubeconfigFile(file: string): KubeconfigFile | undefined {
  const config = parse(file)
  if (!config) return undefined
  const folder = dirname(resolve(file))
  const absolute = <Key extends string>(fields: Partial<Record<Key, string>>, ...keys: Key[]) => {
    for (const key of keys) if (fields[key]) fields[key] = resolve(folder, fields[key])
  }
  const entry = <Fields>(kind: string, name: string, fields: Fields, unknownKeys: string[]): Entry<Fields> => {
    return { name, file, label: `the ${kind} ${JSON.stringify(name)} in ${file}`, fields, unknownKeys }
  }
  const clusters = config.clusters.map(({ name, cluster }) => {
    absolute(cluster, 'certificate-authority')
    return entry('cluster', name, cluster, unknownKeys(cluster, clusterSchema))
  })
  const users = config.users.map(({ name, user }) => {
    const { exec = {} } = user
    absolute(user, 'client-certificate', 'client-key', 'tokenFile')
    // A bare name is looked up on PATH.
    if (exec.command?.includes(sep)) absolute(exec, 'command')
    const ofExec = unknownKeys(exec, execSchema).map((key) => `exec.${key}`)
    return entry('user', name, user, [...unknownKeys(user, userSchema), ...ofExec])
  })
  const contexts = config.contexts.map(({ name, context }) => {
    return entry('context', name, context, unknownKeys(context, contextSchema))
  })
  for (const entries of [clusters, users, contexts]) {
    const repeated = entries.find(({ name }, index) => entries.findIndex((other) => other.name === name) < index)
    if (repeated) throw new Error(`${repeated.label} is defined twice`)
  }
  return { currentContext: config['current-context'], clusters, users, contexts }
}

/** Throws if `saveAuthProvider` would. */
export function checkWritable(file: string): void {
  accessSync(file, constants.W_OK)
  if (existsSync(lockOf(file))) throw new Error(`${lockOf(file)} exists; remove it if no kubectl is running`)
}

/** Changes the settings of a user's `auth-provider` in the file, and keeps the rest, comments included. */
export function saveAuthProvider({ file, name }: Entry<User>, changes: Record<string, string>): void {
  const lock = lockOf(file)
  closeSync(openSync(lock, 'wx'))
  try {
    const documents = readDocuments(file)
    const index = parse(file)?.users.findIndex((user) => user.name === name) ?? -1
    if (index < 0) throw new Error('the user is no longer there')
    for (const [key, value] of Object.entries(changes)) {
      documents[0]?.setIn(['users', index, 'user', 'auth-provider', 'config', key], value)
    }
    writeFileSync(file, documents.map((document) => document.toString({ lineWidth: 0, indentSeq: false })).join(''))
  } finally {
    rmSync(lock)
  }
}

/** kubectl takes the same lock before it writes. */
function lockOf(file: string): string {
  return `${file}.lock`
}

function parse(file: string): z.infer<typeof fileSchema> | undefined {
  const [value, ...others] = readDocuments(file).map((document) => plainValue(document, file))
  if (others.some(Boolean)) warn(`${file} has several YAML documents, and only the first is read`)
  if (value === undefined) return undefined
  const { data, error } = fileSchema.safeParse(value)
  if (data) return data
  // Zod's messages name types, and never quote values.
  const [{ path, message }] = error.issues as [z.core.$ZodIssue]
  const cause = path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : 'it is not a kubeconfig'
  throw new Error(`cannot read ${file}: ${cause}`)
}

function readDocuments(file: string): Document[] {
  let source: string
  try {
    source = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw new Error(`cannot read ${file}: ${(cause as Error).message}`, { cause })
  }
  const lineCounter = new LineCounter()
  const documents = parseAllDocuments(source, { lineCounter, merge: true, uniqueKeys: false, logLevel: 'silent' })
  const [error] = documents.flatMap((document) => document.errors)
  if (!error) return documents
  // The parser's own message can quote the file, which holds credentials.
  const { line, col } = lineCounter.linePos(error.pos[0])
  throw new Error(
    `cannot read ${file}: invalid YAML, ${error.code.toLowerCase().replaceAll('_', ' ')} (${line}:${col})`,
  )
}

/** kubectl takes `null` for a field that is not set, and writes such fields itself. */
function plainValue(document: Document, file: string): unknown {
  try {
    return document.toJS({ reviver: (_, value) => value ?? undefined })
  } catch {
    throw new Error(`cannot read ${file}: invalid YAML, a value that starts with * is no usable alias`)
  }
}

function unknownKeys(fields: object, schema: z.ZodObject): string[] {
  return Object.keys(fields).filter((key) => !Object.hasOwn(schema.shape, key))
}
