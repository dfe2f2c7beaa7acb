/** A relative path, or a module's name. No class can be written so, and text that matches is never a script. */
const REFERENCE = /^(\.\.?[/\\][^\n#]+|[\p{L}\p{N}_@~+./-]+)(?:#([\p{ID_Continue}$]+))?$/u

export interface ClassReference {
  module: string
  exportName: string | undefined
}

/** Reads `module#Export`, which a step may give in place of a script. */
export function readClassReference(composite: string): ClassReference | undefined {
  const [, module, exportName] = REFERENCE.exec(composite.trim()) ?? []
  return module === undefined ? undefined : { module: module.replaceAll('\\', '/'), exportName }
}
