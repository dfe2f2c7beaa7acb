import { join } from 'node:path'
import type { Conversion } from '@crossweave/convert'
import { printable, type Style } from '../terminal/style.ts'
import { count } from '../terminal/table.ts'

/** A folder stands for all the files in it. */
export function viewWritten(out: string, files: readonly string[], { bold, dim }: Style): string {
  const shown = new Set(files.map((file) => file.replace(/\/.*/, '/')))
  return `${[bold('Wrote'), ...[...shown].map((file) => dim(`  ${printable(join(out, file))}`))].join('\n')}\n`
}

/** The commands that move the XRs over, and back. A Composition that differs from its original, or shares its name, gets none. */
export function viewSwitch(
  out: string,
  conversions: readonly Conversion[],
  differing: readonly Conversion[],
  { bold, dim, red }: Style,
): string {
  const twins = conversions.filter((each) => conversions.some((other) => other !== each && other.name === each.name))
  const ready = conversions.filter((each) => !differing.includes(each) && !twins.includes(each))
  const names = printable(differing.map(({ name }) => name).join(', '))
  const warning = [
    differing.length > 0
      ? `\n${red('Do not switch')} ${names} until ${differing.length > 1 ? 'they agree' : 'it agrees'}. The files are kept.\n`
      : '',
    twins.length > 0
      ? `\n${red('These share a name,')} so one would replace the other. Switch only the one that your cluster has.\n`
      : '',
    ...twins.map(
      ({ name, files, source }) => `  ${printable(`${name}: ${join(out, files.composition)}, from ${source}`)}\n`,
    ),
  ].join('')
  if (ready.length === 0) return warning

  const inOut = (file: string) => shellWord(join(out, file))
  const renamed = ready.filter(({ isRenamed }) => isRenamed)
  const functions = new Set(ready.flatMap(({ addedFunctions }) => addedFunctions))
  const section = (why: string, commands: string[]) =>
    commands.length > 0 ? [dim(`  # ${why}`), ...commands.map((each) => `  ${printable(each)}`)] : []
  const lines = [
    bold(ready.length > 1 ? `To switch ${count(ready.length, 'Composition')}` : 'To switch'),
    ...section('The cluster needs these functions.', [
      `kubectl get functions.pkg.crossplane.io ${[...functions].join(' ')}`,
    ]),
    ...section(
      'Give the unnamed resources their keys, and let every XR reconcile before you go on.',
      renamed.map(({ original }) => `kubectl apply -f ${inOut(original)}`),
    ),
    ...section(
      'See what would change for the live XRs, and then apply.',
      ready.flatMap(({ files }) => [
        `crossweave diff --all ${inOut(files.composition)} --kube-context CONTEXT --fail-on-delete`,
        `crossweave bundle ${inOut(files.composition)} | kubectl apply -f -`,
      ]),
    ),
    '',
    bold('To go back'),
    ...ready.map(({ original }) => `  kubectl apply -f ${printable(inOut(original))}`),
  ]
  return `${warning}\n${lines.join('\n')}\n`
}

function shellWord(text: string): string {
  const path = text.startsWith('-') ? `./${text}` : text
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`
}
