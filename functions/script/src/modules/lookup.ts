import enhancedResolve, { type FileSystem, type Resolver } from 'enhanced-resolve'

export type ImportKind = 'import' | 'require'

export interface Query {
  specifier: string
  kind: ImportKind
  /** The folder that a relative specifier starts from. */
  from: string
  /** Where a bare one is sought: an absolute folder, or `node_modules` for each one from `from` upwards. */
  within: string
}

/** Gives the path of the file that a query names, or undefined when there is none. */
export type Lookup = (query: Query) => string | undefined

/** The part of node:fs that resolving needs. */
export interface SyncFiles {
  statSync(path: string): { isFile(): boolean; isDirectory(): boolean }
  readFileSync(path: string): Buffer
}

const TYPESCRIPT = ['.ts', '.mts', '.cts']
const JAVASCRIPT = ['.js', '.mjs', '.cjs']
export const EXTENSIONS = [...TYPESCRIPT, ...JAVASCRIPT, '.json']

/** Node's algorithm, with TypeScript's extensions. It caches nothing itself. */
export function createLookup(files: SyncFiles): Lookup {
  const resolvers = new Map<string, Resolver>()
  return ({ specifier, kind, from, within }) => {
    const inPackage = isInPackage(from)
    const key = `${kind} ${inPackage} ${within}`
    const resolver = resolvers.get(key) ?? createResolver(files, kind, inPackage, within)
    resolvers.set(key, resolver)
    try {
      // The resolver escapes `#` in its answers, as it gives fragments a meaning.
      const path = resolver.resolveSync({}, from, specifier)
      return path ? path.replaceAll('\0#', '#') : undefined
    } catch (error) {
      const { message } = error as Error
      if (message.startsWith("Can't resolve")) return undefined
      // A JSON error quotes the file, which may come from a Secret.
      const reason = message.replace(/ \(directory description file\):.*/s, ' is not valid JSON')
      throw new Error(`Cannot import '${specifier}': ${reason}`)
    }
  }
}

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules([\\/]|$)/.test(path)
}

function createResolver(files: SyncFiles, kind: ImportKind, inPackage: boolean, within: string): Resolver {
  return enhancedResolve.ResolverFactory.createResolver({
    fileSystem: files as unknown as FileSystem,
    useSyncFileSystemCalls: true,
    symlinks: false,
    modules: [within],
    conditionNames: ['node', kind],
    // Beside its compiled form, a user's source is the one that gets edited, and a package's the one that is not run.
    extensions: inPackage ? [...JAVASCRIPT, '.json', ...TYPESCRIPT] : EXTENSIONS,
    extensionAlias: { '.js': ['.js', '.ts'], '.mjs': ['.mjs', '.mts'], '.cjs': ['.cjs', '.cts'] },
  })
}
