import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'esbuild'
import { runEsbuild } from './esbuild.ts'
import { noticesFor } from './notices.ts'

/** A constant through which bundled code, CommonJS too, can read the URL of its bundle. */
export const BUNDLE_URL = '__crossweaveBundleUrl'

/** For the CommonJS dependencies, which require Node's own modules. */
const REQUIRE = "require = process.getBuiltinModule('node:module').createRequire(import.meta.url)"

export interface Program {
  /** The modules that run as a process, by the names of their bundles. */
  entries: Record<string, string>
  /** The folder that the paths of modules are given from. */
  root: string
  /** Packages that stay where they are installed. */
  external?: string[]
  plugins?: Plugin[]
}

/** Bundles a function's server or the CLI into `folder`, as ES modules, and gives the paths of those that went in. */
export async function bundleProgram({ entries, root, external, plugins }: Program, folder: string): Promise<string[]> {
  const { outputs } = await runEsbuild({
    absWorkingDir: root,
    entryPoints: entries,
    outdir: folder,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // What the source imports lazily stays in a file of its own, which an idle server never reads.
    splitting: true,
    // Names are kept, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: `const ${REQUIRE}, ${BUNDLE_URL} = import.meta.url;` },
    external,
    plugins,
  })
  // A module that a plugin makes up is listed as `namespace:name`.
  const modules = Object.values(outputs)
    .flatMap((output) => Object.keys(output.inputs))
    .filter((path) => !/^\w{2,}:/.test(path))
  writeFileSync(join(folder, 'THIRD_PARTY_NOTICES'), noticesFor(modules, root))
  return modules
}

/** The same for a folder that is in no package, as in an image. */
export async function bundleAlone(program: Program, folder: string): Promise<string[]> {
  const modules = await bundleProgram(program, folder)
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}\n')
  return modules
}
