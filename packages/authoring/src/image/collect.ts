import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { compile, ScriptError } from '@crossweave/compiler'
import { InputError, readText } from '@crossweave/pipeline/files'
import { listAt } from '@crossweave/resource'
import { globSync } from 'tinyglobby'
import { displayPath, isWithin } from '../folders.ts'
import { Cargo } from './cargo.ts'
import { findPackage, InstalledPackages } from './installed-packages.ts'
import { kindOf } from './kind.ts'
import { namedFiles } from './named-files.ts'
import { packageScopeOf, readPackageJson } from './package-json.ts'
import { ignoredByGit, isPrivate } from './private-files.ts'
import { CODE, type Kind, packageAround, RUNTIME_PACKAGE, SCRIPT_FUNCTION, type Trace, trace } from './trace.ts'

/** The fields of a package.json that only installing reads. They may hold tokens. */
const INSTALL_FIELDS = /^(scripts|config|publishConfig|overrides|resolutions|pnpm|repository|\w*[dD]ependencies)$/

export interface Collected {
  kind: Kind
  /** What the entry imports. */
  entryTrace: Trace
  cargo: Cargo
  packages: InstalledPackages
  /** The team's files, other than code, that are named or listed. */
  data: string[]
  warnings: string[]
}

/**
 * Finds what a function needs. Of a team's own files that is only what its code imports or names, and the `files` of
 * package.json, because the rest of a working folder may hold secrets.
 */
export async function collect(folder: string, entry: string): Promise<Collected> {
  const cargo = new Cargo()
  const packages = new InstalledPackages(cargo, addOwnPackage)
  const warnings = new Set<string>()
  const ownPackages = new Set<string>()
  const traced = new Set<string>()
  const data = new Set<string>()
  const notInGit = new Set<string>()

  function addData(files: string[], from: string): void {
    for (const file of files) {
      const real = realpathSync(file)
      // Hidden files are the settings of other tools. A link may lead to one, as to ~/.kube/config.
      const isHidden = relative(from, real)
        .split(sep)
        .some((part) => /^\.(?!\.$)/.test(part))
      if (isHidden || isPrivate(file) || (real !== file && isPrivate(real)))
        warnings.add(`${displayPath(file)} is left out, as it may hold secrets`)
      else if (!isPackageArchive(file)) data.add(cargo.addFile(file))
    }
  }

  function addManifest(place: string): void {
    const fields = Object.entries(readPackageJson(place)).filter(([field]) => !INSTALL_FIELDS.test(field))
    cargo.addFile(join(place, 'package.json'), `${JSON.stringify(Object.fromEntries(fields))}\n`)
  }

  function addOwnPackage(place: string): void {
    if (ownPackages.has(place) || !existsSync(join(place, 'package.json'))) return
    ownPackages.add(place)
    addManifest(place)
    const manifest = readPackageJson(place)
    const patterns = listAt(manifest, ['files']).map((pattern) => String(pattern).replace(/^(!?)\//, '$1'))
    addData(filesIn(place, patterns), place)
    // Crossweave's packages are bundled.
    packages.addDependenciesOf(place, manifest, (name) => !RUNTIME_PACKAGE.test(name))
  }

  async function addModules(start: string, { modules, imports }: Trace, isCompiled: boolean): Promise<void> {
    traced.add(start)
    for (const { specifier, importer, path } of imports) {
      if (isPrivate(path)) {
        throw new InputError(`${specifier} may hold secrets, so it cannot go into an image`, {
          file: displayPath(importer),
        })
      }
      const [name] = /^(@[^/]+\/)?[^./#][^/]*/.exec(specifier) ?? []
      const place = name && findPackage(name, dirname(importer))
      const owner = place && isWithin(path, place) ? place : packageAround(path)
      if (owner) packages.add(owner)
      cargo.addFile(path)
    }
    for (const module of modules) {
      cargo.addFile(module)
      const scope = packageScopeOf(module)
      if (scope) addManifest(scope)
      if (!CODE.test(module)) continue
      const source = readText(displayPath(module))
      if (isCompiled) checkCompiles(module, source)
      for (const path of namedFiles(module, source)) await addNamed(path, dirname(module))
    }
  }

  async function addNamed(path: string, from: string): Promise<void> {
    const files = statSync(path).isDirectory() ? filesIn(path, ['**']) : [path]
    // What a team keeps out of git is often a secret. Built data is the exception, and `files` brings that in.
    const ignored = ignoredByGit(files, from)
    for (const file of files) if (ignored.has(file)) notInGit.add(file)
    addData(
      files.filter((file) => !ignored.has(file)),
      from,
    )
    const real = realpathSync(path)
    // A program names its module of classes in this way.
    if (servesClasses && CODE.test(path) && !traced.has(real))
      await addModules(real, await trace(real, 'classes'), true)
  }

  const { kind, entryTrace } = await kindOf(entry)
  const servesClasses = entryTrace.runtimeImports.includes(SCRIPT_FUNCTION)
  cargo.addFile(entry)
  addOwnPackage(folder)
  await addModules(entry, kind === 'classes' ? await trace(entry, kind) : entryTrace, kind === 'classes')
  packages.linkOptionalPeers()
  const carried = new Set(cargo.files())
  for (const file of [...notInGit].filter((each) => !carried.has(realpathSync(each)))) {
    warnings.add(
      `${displayPath(file)} is left out, as git ignores it: to take it, list it under "files" in package.json`,
    )
  }
  return {
    kind,
    entryTrace,
    cargo,
    packages,
    data: [...data].filter((file) => !CODE.test(file)).sort(),
    warnings: [...warnings].sort(),
  }
}

function filesIn(cwd: string, patterns: string[]): string[] {
  return globSync(patterns, { cwd, ignore: ['**/node_modules/**'] }).map((file) => join(cwd, file))
}

/** Whether a file is a package that an earlier build wrote. The first entry of such an archive is this folder. */
function isPackageArchive(file: string): boolean {
  return readFileSync(file).toString('latin1', 0, 7) === 'blobs/\0'
}

function checkCompiles(module: string, source: string): void {
  try {
    compile(source, { filename: displayPath(module) })
  } catch (error) {
    throw error instanceof ScriptError ? new InputError(error.message, error) : error
  }
}
