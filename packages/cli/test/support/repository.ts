import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { folderWith, yaml } from './cli.ts'
import { composition, script, usages, xr } from './manifests.ts'
import { XRD } from './schemas.ts'

export const named = (name, object) => ({ ...object, metadata: { name } })
export const titles = (objects) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)

const inFile = script('')
inFile.input.composite = './app.ts'
export const APP = composition(inFile, usages)
export const APP_SCRIPT = `export default class extends BaseComposite {
  compose() {
    this.status.id = this.spec.region
  }
}
`

/** A folder with one API in it, and all else that a real repository gathers. */
export function repositoryWith(files = {}) {
  const other = (name) => named(name, composition(script('')))
  const folder = folderWith({
    'definitions/app.yaml': [XRD, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } }],
    'compositions/a/b/c/d/e/app.yml': APP,
    'compositions/a/b/c/d/e/app.ts': APP_SCRIPT,
    'examples/app/xr.yaml': xr({ region: 'eu' }),
    'node_modules/lib/composition.yaml': other('installed'),
    '.git/composition.yaml': other('hidden'),
    '.github/workflows/ci.yaml': 'on: push\njobs: ${{ not: [yaml',
    'dist/composition.yaml': composition(script('// stale')),
    'chart/Chart.yaml': 'apiVersion: v2\nname: chart\n',
    'chart/templates/service.yaml': '{{- if .Values.on }}\nkind: Service\n{{- end }}\n',
    'kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n${yaml({
      patches: [{ path: 'patch.yaml', target: { kind: 'Composition' } }],
    })}`,
    'plugin.yaml': { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Composition' },
    'tsconfig.json': '{\n  // Comments are allowed here.\n}',
    'list.yaml': '- 1\n- 2\n',
    'types/example.org/v1/Other.schema.json': '{"kind":"CompositeResourceDefinition","spec":{}}',
    ...files,
  })
  symlinkSync('.', join(folder, 'loop'))
  symlinkSync('../..', join(folder, 'definitions/up'))
  symlinkSync('compositions/a/b/c/d/e/app.yml', join(folder, 'alias.yaml'))
  symlinkSync('self', join(folder, 'self'))
  return folder
}
