import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { initProject } from '@crossweave/authoring'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { printable, styleFor } from '../terminal/style.ts'
import { version } from '../version.ts'

export function define(command: Command): void {
  command
    .description('Start a project: an XRD, a Composition, its script in TypeScript, an example XR and a test.')
    .argument('[folder]', 'where to write it; no file is overwritten', '.')
    .addHelpText('after', examples('crossweave init network'))
    .action((folder: string) => {
      const files = initProject(folder, { packages: packageSources() })
      const { bold, dim } = styleFor(process.stdout)
      const next = [
        ...(folder === '.' ? [] : [`cd ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`]),
        ...(existsSync(join(folder, 'node_modules', '@crossweave', 'cli')) ? [] : ['npm install']),
        'npm test',
        'npm run simulate',
      ]
      const lines = [
        bold('Wrote'),
        ...files.map((file) => dim(`  ${printable(join(folder, file))}`)),
        '',
        bold('Next'),
        ...next.map((line) => `  ${printable(line)}`),
      ]
      process.stdout.write(`${lines.join('\n')}\n`)
    })
}

/** A build that was never released is on no registry, so the project links to the packages that are running now. */
function packageSources(): Record<string, string> {
  if (version !== '0.0.0') return { '@crossweave/cli': `^${version}`, '@crossweave/composite': `^${version}` }
  const composite = createRequire(import.meta.url).resolve('@crossweave/composite')
  return {
    '@crossweave/cli': `file:${packageOf(fileURLToPath(import.meta.url))}`,
    '@crossweave/composite': `file:${packageOf(composite)}`,
  }
}

function packageOf(path: string): string {
  return existsSync(join(path, 'package.json')) || dirname(path) === path ? path : packageOf(dirname(path))
}
