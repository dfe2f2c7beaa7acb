import type { Command } from 'commander'
import { examples } from '../help.ts'

export interface ExplainFlags {
  kubeContext: string
  namespace?: string
  json?: boolean
}

export function define(command: Command): void {
  command
    .description(
      'Say why a live XR or claim is not Ready, or not gone. It follows waits, nested XRs and Usages down to the root ' +
        'cause, and prints that first. It only reads the cluster, and needs no local file.',
    )
    .argument('<xr>', 'an XR or a claim, as [kind/][namespace/]name or as a file')
    .requiredOption('-k, --kube-context <name>', 'the context of your kubeconfig to read from')
    .option('-n, --namespace <name>', "its namespace (default: the context's)")
    .option('--json', 'print JSON')
    .option('-d, --debug', 'show stack traces')
    .addHelpText(
      'after',
      examples(
        'crossweave explain team-a/my-network --kube-context staging',
        'crossweave explain xnetwork/my-network-x7k2p -k staging',
      ),
    )
    .action(async (xr: string, flags: ExplainFlags) => (await import('../actions/explain.ts')).explainAction(xr, flags))
}
