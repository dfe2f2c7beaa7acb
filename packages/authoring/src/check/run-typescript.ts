import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, parse, resolve } from 'node:path'
import type { Source } from './sources.ts'

export interface Diagnostic {
  source: Source
  line: number
  column: number
  code: number
  /** The message, then each reason that TypeScript gives for it, ever more exact. */
  lines: string[]
}

// From the package's own place, which is not this code's once it is in the CLI's bundle.
const resolveModule = (name: string) =>
  createRequire(createRequire(import.meta.url).resolve('@crossweave/authoring')).resolve(name)

/** The folder of the declarations that scripts are written against. */
export function apiFolder(): string {
  return dirname(resolveModule('@crossweave/composite/globals'))
}

/**
 * Type-checks sources against some declaration files' text. It uses our own TypeScript and our own settings, so it
 * needs no project around the sources and writes nothing beside them.
 */
export async function runTypeScript(sources: Source[], declarations: string[], strict: boolean) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'crossweave-check-')))
  try {
    const write = (path: string, text: string) => {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, text)
      return path
    }
    // Inline scripts go into a mirror of the file system, from which `rootDirs` leads their imports to the real one.
    const root = parse(sources[0]?.path ?? folder).root
    const mirror = join(folder, 'mirror')
    const locate = ({ isInline, path, text }: Source) =>
      isInline ? write(join(mirror, path.slice(root.length)), text) : path
    const byPath = new Map(sources.map((source) => [locate(source), source]))
    const compilerOptions = {
      target: 'esnext',
      lib: ['esnext'],
      module: 'preserve',
      moduleDetection: 'force',
      strict,
      allowJs: true,
      checkJs: true,
      allowImportingTsExtensions: true,
      noEmit: true,
      noErrorTruncation: true,
      skipLibCheck: true,
      types: ['node'],
      typeRoots: [dirname(dirname(resolveModule('@types/node/package.json')))],
      rootDirs: [mirror, root],
      paths: { '@crossweave/composite': [resolveModule('@crossweave/composite').replace(/\.js$/, '.d.ts')] },
    }
    const files = [
      join(apiFolder(), 'globals.d.ts'),
      ...declarations.map((text, index) => write(join(folder, `${index}.d.ts`), text)),
      ...byPath.keys(),
    ]
    write(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }))
    return parseOutput(await runTsc(folder), (path) => byPath.get(resolve(folder, path)))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

function runTsc(cwd: string): Promise<string> {
  const tsc = join(dirname(resolveModule('typescript/package.json')), 'bin', 'tsc')
  return new Promise((done, fail) => {
    execFile(process.execPath, [tsc, '--pretty', 'false'], { cwd, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      // An error with no file, or in the settings, means that nothing was checked.
      const hasChecked = /\): error TS\d+/.test(stdout) && !/^(tsconfig\.json\S* )?error TS/m.test(stdout)
      if (!error || hasChecked) done(stdout)
      else fail(new Error(`TypeScript could not be run: ${(stdout + stderr).trim() || error.message}`))
    })
  })
}

function parseOutput(output: string, sourceAt: (path: string) => Source | undefined): Diagnostic[] {
  return output.split(/\r?\n(?! )/).flatMap((block) => {
    const [, path = '', line, column, code, text = ''] =
      /^(.+?)\((\d+),(\d+)\): error TS(\d+): (.*)$/s.exec(block) ?? []
    const source = sourceAt(path)
    const lines = text.split('\n').map((reason) => reason.trim())
    return source ? [{ source, line: Number(line), column: Number(column), code: Number(code), lines }] : []
  })
}
