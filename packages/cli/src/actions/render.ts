import { InputError, type Manifest, onlyManifest, readManifests, toYaml } from '@crossweave/pipeline/files'
import { isOperation, type Rendered, render, renderOperation } from '@crossweave/pipeline/render'
import type { RenderFlags } from '../commands/render.ts'
import { bundled, connectCluster, loadInputs, namesLiveComposite } from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { printStatusHints } from '../run/status-hints.ts'
import { loadSurroundings, type Session } from '../run/surroundings.ts'
import { printWarning } from '../terminal/print-error.ts'

export function renderAction(args: readonly string[], flags: RenderFlags): Action {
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
    for (const warning of rendered.warnings ?? []) printWarning(warning)
    await printStatusHints(session.steps, rendered.resources)
  }
}

/**
 * In Crossplane's CLI, `-o` takes a path for an XR and none for an Operation. Only the files tell which is meant, so the
 * word after `-o` may turn out to be the Operation or its Functions.
 */
async function renderFiles(args: readonly string[], flags: RenderFlags, session: Session): Promise<Rendered> {
  const { o = [], observedResources = [] } = flags
  const paths = [...args, ...o.filter(Boolean)]
  const [first = '', second] = paths
  const read = (path: string) => {
    session.track(path)
    return namesLiveComposite(path, flags) ? [] : readManifests(path)
  }
  const manifests = read(first)
  if (manifests.some(isOperation)) {
    if (paths.length > 2) {
      throw new InputError('an Operation needs no Composition: give only its file, and its Functions if any')
    }
    return renderOperationFile(onlyManifest(manifests, isOperation, 'Operation', first), second, flags, session)
  }

  const [, composition, functions] = args
  if (composition === undefined) {
    // As in `render -o operation.yaml functions.yaml`.
    const afterFlag = second === undefined ? [] : read(second)
    if (second !== undefined && afterFlag.some(isOperation)) {
      return renderOperationFile(onlyManifest(afterFlag, isOperation, 'Operation', second), first, flags, session)
    }
    const found = manifests[0] ? `its kind is ${manifests[0].value.kind}` : 'it holds no object'
    throw new InputError(`${first} is not an Operation (${found}), so a Composition must follow it`)
  }
  if (o.includes('')) throw new InputError('for an XR, -o needs the path of the observed resources')
  const inputFlags = o.length > 0 ? { ...flags, observedResources: [...observedResources, ...o] } : flags
  return render(await loadInputs({ xr: first, composition, functions }, inputFlags, session, manifests))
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
