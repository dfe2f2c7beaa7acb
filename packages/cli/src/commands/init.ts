import { join } from 'node:path'
import { initProject, TARBALLS_FOLDER, upgradeProject } from '@crossweave/authoring'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { packageSources } from '../package-sources.ts'
import { printable, styleFor } from '../terminal/style.ts'

export function define(command: Command): void {
  command
    .description('Start a project: an XRD, a Composition, its script in TypeScript, an example XR and a test.')
    .argument('[folder]', 'where to write it; no file is overwritten', '.')
    .option('--upgrade', 'only make a project that exists depend on this version of Crossweave')
    .addHelpText('after', examples('crossweave init network', 'crossweave init --upgrade network'))
    .action(async (folder: string, { upgrade }: { upgrade?: boolean }) => {
      const files = (upgrade ? upgradeProject : initProject)(folder, await packageSources())
      const shown = new Set(files.map((file) => (file.startsWith(TARBALLS_FOLDER) ? `${TARBALLS_FOLDER}/` : file)))
      const { bold, dim } = styleFor(process.stdout)
      const next = [
        ...(folder === '.' ? [] : [`cd ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`]),
        'npm install',
        ...(upgrade ? [] : ['npm test', 'npm run simulate']),
      ]
      const lines = [
        bold('Wrote'),
        ...[...shown].map((file) => dim(`  ${printable(join(folder, file))}`)),
        '',
        bold('Next'),
        ...next.map((line) => `  ${printable(line)}`),
      ]
      process.stdout.write(`${lines.join('\n')}\n`)
    })
}
