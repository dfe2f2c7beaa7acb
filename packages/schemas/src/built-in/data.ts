import type { JsonObject } from '@crossweave/proto'
import { objectAt, textAt } from '@crossweave/resource'
import { DATA_KEY } from '../names.ts'
import type { Complaint } from '../schema.ts'

const MAX_BYTES = 2 ** 20
const SERVICE_ACCOUNT_NAME = ['metadata', 'annotations', 'kubernetes.io/service-account.name']

const JSON_KEYS = new Map([
  ['kubernetes.io/dockercfg', '.dockercfg'],
  ['kubernetes.io/dockerconfigjson', '.dockerconfigjson'],
])

export function* checkConfigMap(configMap: JsonObject): Iterable<Complaint> {
  const [text, binary] = [bytesOf(configMap, 'data', 'utf8'), bytesOf(configMap, 'binaryData', 'base64')]
  for (const key of binary.keys()) if (text.has(key)) yield [['binaryData', key], 'must not be in data too']
  yield* checkKeys(configMap, 'data', 'binaryData')
  yield* checkSize([...text.values(), ...binary.values()])
}

export function* checkSecret(secret: JsonObject): Iterable<Complaint> {
  const data = new Map([...bytesOf(secret, 'data', 'base64'), ...bytesOf(secret, 'stringData', 'utf8')])
  yield* checkKeys(secret, 'data', 'stringData')
  yield* checkSize([...data.values()])

  const type = textAt(secret, ['type']) ?? ''
  const needed = `is required in a Secret of the type ${type}`
  const jsonKey = JSON_KEYS.get(type)
  for (const key of jsonKey ? [jsonKey] : type === 'kubernetes.io/tls' ? ['tls.crt', 'tls.key'] : []) {
    if (!data.has(key)) yield [['data', key], needed]
    else if (jsonKey && !isJsonObject(String(data.get(key)))) yield [['data', key], 'must hold a JSON object']
  }
  if (type === 'kubernetes.io/ssh-auth' && !data.get('ssh-privatekey')?.length)
    yield [['data', 'ssh-privatekey'], needed]
  if (type === 'kubernetes.io/basic-auth' && !data.has('username') && !data.has('password')) {
    yield [['data', 'username'], `or data.password ${needed}`]
  }
  if (type === 'kubernetes.io/service-account-token' && !textAt(secret, SERVICE_ACCOUNT_NAME)) {
    yield [SERVICE_ACCOUNT_NAME, needed]
  }
}

function bytesOf(object: JsonObject, field: string, encoding: BufferEncoding): Map<string, Buffer> {
  const entries = Object.entries(objectAt(object, [field]))
  return new Map(entries.map(([key, value]) => [key, Buffer.from(typeof value === 'string' ? value : '', encoding)]))
}

function* checkKeys(object: JsonObject, ...fields: string[]): Iterable<Complaint> {
  for (const field of fields) {
    for (const key of Object.keys(objectAt(object, [field]))) {
      if (!DATA_KEY.fits(key)) yield [[field, key], `has a key that ${DATA_KEY.must}`]
    }
  }
}

function* checkSize(values: Buffer[]): Iterable<Complaint> {
  if (values.reduce((sum, { length }) => sum + length, 0) > MAX_BYTES)
    yield [['data'], 'must have at most 1 MiB in all']
}

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text)
    return typeof value === 'object' && !Array.isArray(value)
  } catch {
    return false
  }
}
