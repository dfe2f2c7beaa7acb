import { InputError, type Manifest, readManifests } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import type { FieldPath } from '@crossweave/resource'
import { startProgress } from '../terminal/progress.ts'

/** Every file is read before the first call, so that the output has a line for each request or none at all. */
export async function callEach(paths: string[], call: (request: Uint8Array) => Promise<Uint8Array>): Promise<void> {
  const requests = paths.flatMap((file) => {
    const manifests = readManifests(file)
    if (manifests.length === 0) throw new InputError('found no request: the file is empty', { file })
    return manifests.map(encode)
  })
  const progress = startProgress()
  for (const [index, request] of requests.entries()) {
    progress.update(`request ${index + 1} of ${requests.length}`)
    const response = await call(request)
    progress.clear()
    process.stdout.write(`${JSON.stringify(responseToJson(response))}\n`)
  }
}

function encode(manifest: Manifest): Uint8Array {
  try {
    return requestFromJson(manifest.value)
  } catch (error) {
    const reason = (error as Error).message.replaceAll('apiextensions.fn.proto.v1.', '')
    const place = manifest.placeOf(
      findFault(manifest.value, (value) => value),
      'key',
    )
    throw new InputError(`this is not a RunFunctionRequest: ${reason}`, place)
  }
}

/** The decoder gives no path, so this follows whichever field fails when it is the only one in the request. */
function findFault(value: JsonValue, toRequest: (value: JsonValue) => JsonValue): FieldPath {
  const fails = (request: JsonValue) => {
    try {
      return !requestFromJson(request)
    } catch {
      return true
    }
  }
  if (typeof value !== 'object' || value === null || fails(toRequest(Array.isArray(value) ? [] : {}))) return []
  for (const [key, field] of Object.entries(value)) {
    const alone = (inner: JsonValue) => toRequest(Array.isArray(value) ? [inner] : { [key]: inner })
    if (fails(alone(field))) return [Array.isArray(value) ? Number(key) : key, ...findFault(field, alone)]
  }
  return []
}
