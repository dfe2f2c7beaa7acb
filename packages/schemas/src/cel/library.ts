import type { Environment } from '@marcbachmann/cel-js'

/** An error that the same function has in Kubernetes. Its message quotes no value. */
export class RuleFailure extends Error {}

export function fail(why: string): never {
  throw new RuleFailure(why)
}

// biome-ignore lint/suspicious/noExplicitAny: the signature beside each handler has the types
type Handler = (...args: any[]) => unknown

const STRING = /[rR][bB]?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"]*"|'[^']*')|("""|'''|"|')(?:\\[\s\S]|[^\\])*?\1/
const TOKEN = new RegExp(`//.*|${STRING.source}|(\\.\\s*)?([A-Za-z_]\\w*)(\\.\\w+(?=\\())?(\\s*\\()?`, 'g')

/**
 * The functions that Kubernetes adds to CEL. The CEL library lets none of its own be replaced, and some differ from
 * Go's, so ours go by other names, and calls of them are renamed in each rule.
 */
export class Library {
  readonly environment: Environment
  readonly #names = new Set<string>()

  constructor(environment: Environment) {
    this.environment = environment
  }

  /** `string.find(string): string` adds a method. In `sets/contains(list, list): bool`, `/` is the dot of a namespace. */
  add(handlers: Record<string, Handler>): void {
    for (const [signature, handler] of Object.entries(handlers)) {
      const renamed = signature.replace(/[\w/]+(?=\()/, (name) => {
        this.#names.add(name.replace('/', '.'))
        return `k8s_${name.replace('/', '_')}`
      })
      this.environment.registerFunction(renamed, handler)
    }
  }

  /** A rule with its calls renamed, and the variables that it names. */
  translate(source: string): { text: string; names: Set<string> } {
    const names = new Set<string>()
    const rename = (name: string) => (this.#names.has(name) ? `k8s_${name.replace('.', '_')}` : name)
    const text = source.replace(TOKEN, (token, _quote, dot = '', name?: string, method = '', call = '') => {
      if (!name) return token
      if (!dot) names.add(name)
      if (!dot && this.#names.has(name + method) && call) return rename(name + method) + call
      return dot + (method ? `${name}.${rename(method.slice(1))}` : call ? rename(name) : name) + call
    })
    return { text, names }
  }
}
