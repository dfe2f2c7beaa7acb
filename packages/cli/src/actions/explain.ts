import { statSync } from 'node:fs'
import { connectReadOnly } from '@crossweave/kubernetes'
import { onlyManifest, readManifests } from '@crossweave/pipeline/files'
import { explain } from '@crossweave/pipeline/review'
import type { ExplainFlags } from '../commands/explain.ts'
import { styleFor } from '../terminal/style.ts'
import { viewExplanation } from '../views/explanation.ts'

export async function explainAction(xr: string, { kubeContext, namespace, json }: ExplainFlags): Promise<void> {
  const isFile = xr === '-' || /\.(ya?ml|json)$/.test(xr) || statSync(xr, { throwIfNoEntry: false })?.isFile()
  // An XR's file may hold its Namespace or a Secret too.
  const wanted = isFile
    ? onlyManifest(readManifests(xr), ({ value }) => /\..*\//.test(String(value.apiVersion)), 'XR or claim', xr)
    : xr
  const explanation = await explain(await connectReadOnly({ context: kubeContext }), wanted, namespace)
  process.stdout.write(
    json ? `${JSON.stringify(explanation, null, 2)}\n` : viewExplanation(explanation, styleFor(process.stdout)),
  )
}
