import { InputError, type Manifest, onlyManifest, readManifests, toYaml } from '@crossweave/pipeline/files'
import { isOperation, type Rendered, render, renderOperation } from '@crossweave/pipeline/render'
import type { RenderFlags } from '../commands/render.ts'
import {
  bundled,
  connectCluster,
  loadInputs,
  loadSurroundings,
  namesLiveComposite,
  type Session,
} from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { printStatusHints } from '../run/status-hints.ts'

type Arguments = [first: string, second?: string, third?: string]

export function renderAction(args: Arguments, flags: RenderFlags): Action {
  return async (session) => {
    const rendered = await renderFiles(args, flags, session)
    const documents = [
      flags.includeFullXr || flags.includeFullOperation ? rendered.fullSubject : rendered.subject,
      ...(flags.includeConnectionXr && rendered.connection ? [rendered.connection] : []),
      ...rendered.resources,
      ...rendered.held,
      ...(flags.includeFunctionResults ? rendered.results : []),
      ...(flags.includeContext ? [rendered.context] : []),
    ]
    session.progress.clear()
    process.stdout.write(documents.map((document) => `---\n${toYaml(document)}`).join(''))
    await printStatusHints(session.steps, rendered.resources)
  }
}

async function renderFiles([first, second, third]: Arguments, flags: RenderFlags, session: Session): Promise<Rendered> {
  session.track(first)
  const manifests = namesLiveComposite(first, flags) ? [] : readManifests(first)
  if (manifests.some(isOperation)) {
    if (third) throw new InputError('an Operation needs no Composition: give only its file, and its Functions if any')
    return renderOperationFile(onlyManifest(manifests, isOperation, 'Operation', first), second, flags, session)
  }
  if (!second) {
    const found = manifests[0] ? `its kind is ${manifests[0].value.kind}` : 'it holds no object'
    throw new InputError(`${first} is not an Operation (${found}), so a Composition must follow it`)
  }
  return render(await loadInputs({ xr: first, composition: second, functions: third }, flags, session, manifests))
}

async function renderOperationFile(
  manifest: Manifest,
  functions: string | undefined,
  flags: RenderFlags,
  session: Session,
) {
  const { watchedResource: file, kubeContext } = flags
  session.track(file)
  return renderOperation({
    ...loadSurroundings(functions, flags, session),
    operation: await bundled(manifest, session.track),
    watched: file === undefined ? undefined : onlyManifest(readManifests(file), () => true, 'watched resource', file),
    cluster: kubeContext === undefined ? undefined : await connectCluster(kubeContext),
  })
}
