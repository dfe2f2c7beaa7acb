// The grammar of the OCI distribution specification.
const HOST = /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d{1,5})?$/i
const PATH_PART = /^[a-z0-9]+((\.|__?|-+)[a-z0-9]+)*$/
const TAG = /^\w[\w.-]{0,127}$/

/**
 * Checks a whole reference to push to, as `registry.example.com/platform/network:v1.0.0`. `flag` is for the message.
 */
export function checkReference(reference: string, flag: string): void {
  const [, repository = reference, tag] = /^(.*):([^:/]*)$/.exec(reference) ?? []
  const fault = faultOf(repository) ?? faultOfEnd(repository, tag)
  if (!fault) return
  const wanted = 'a registry, a path and a tag, such as registry.example.com/platform/name:v1.0.0'
  throw new Error(`${flag} takes ${wanted}, not "${withoutLogin(reference)}": ${fault}`)
}

/** Checks a registry with an optional path, as `registry.example.com/platform`. Gives it without a closing slash. */
export function checkPrefix(text: string, flag: string): string {
  const prefix = text.replace(/\/$/, '')
  const fault = faultOf(prefix)
  if (!fault) return prefix
  const wanted = 'a registry and a path, such as registry.example.com/platform'
  throw new Error(`${flag} takes ${wanted}, not "${withoutLogin(text)}": ${fault}`)
}

/** The registry that a reference names. Without one, crane would take Docker Hub. */
export function registryOf(reference: string): string | undefined {
  const [first = ''] = reference.split('/')
  return HOST.test(first) && (first === 'localhost' || /[.:]/.test(first)) ? first : undefined
}

function faultOf(repository: string): string | undefined {
  if (repository.includes('://')) return 'leave out the part up to ://'
  if (repository.includes('@')) return 'it can hold neither a digest nor a login'
  if (!registryOf(repository)) return "it does not start with a registry's host"
  const [, ...path] = repository.split('/')
  const wrong = path.find((part) => !PATH_PART.test(part))
  if (wrong === undefined) return undefined
  return `a part of a path has small letters and digits, joined by . _ or -, and "${wrong}" does not`
}

function faultOfEnd(repository: string, tag: string | undefined): string | undefined {
  if (!repository.includes('/')) return 'it has no path after the registry'
  if (!tag) return 'it has no tag'
  return TAG.test(tag) ? undefined : 'a tag has up to 128 letters, digits and . _ -, and starts with neither . nor -'
}

function withoutLogin(text: string): string {
  return text.replace(/^(\w+:\/\/)?.*@(?!sha\d+:)/, '$1…@')
}
