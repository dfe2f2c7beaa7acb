import {
  findPackageCache,
  generateTypes,
  isInGroups,
  isPackageFile,
  type PackageText,
  readPackageFile,
} from '@crossweave/authoring'
import type { JsonObject } from '@crossweave/proto'
import { apiGroup, ignoreNotFound } from '@crossweave/resource'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { repeated } from '../run/flags.ts'
import { type Progress, startProgress } from '../terminal/progress.ts'
import { printable } from '../terminal/style.ts'

interface Flags {
  out: string
  group?: string[]
  kubeContext?: string
  packageCache?: boolean
}

const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }

export function define(command: Command): void {
  command
    .description('Generate TypeScript types from XRDs and CRDs, for your editor and for check.')
    .argument(
      '[paths...]',
      "files or folders of XRDs and CRDs, packages, a project's schemas/json, or - for standard input",
    )
    .option('--package-cache', "read the packages that Crossplane's CLI has fetched")
    .option('--kube-context <name>', 'read the CRDs of this cluster, those of its XRDs included')
    .option('--group <name>', "only this API group, such as '*.aws.m.upbound.io'; may be repeated", repeated)
    .option('-o, --out <folder>', 'where to write them; kinds that are there already stay', 'types')
    .addHelpText(
      'after',
      examples(
        'crossweave types xrd.yaml crds/',
        'crossweave types apis schemas/json',
        'crossweave types --kube-context dev --group ec2.aws.m.upbound.io',
      ),
    )
    .action(async (named: string[], { out, group: groups = [], kubeContext, packageCache }: Flags) => {
      if (named.length === 0 && kubeContext === undefined && !packageCache)
        command.error('error: name a file, a folder, --package-cache or --kube-context')
      const progress = startProgress()
      try {
        const objects = kubeContext === undefined ? [] : await readCluster(kubeContext, groups, progress)
        const packages: PackageText[] = []
        for (const file of named.filter(isPackageFile)) packages.push(...(await readPackageFile(file)))
        const paths = [...(packageCache ? [findPackageCache()] : []), ...named.filter((path) => !isPackageFile(path))]
        const kinds = generateTypes({ paths, objects, packages, groups, out, onProgress: progress.update })
        progress.clear()
        const what = kinds.length === 1 ? `${kinds[0]?.kind} (${kinds[0]?.apiVersion})` : `${kinds.length} kinds`
        process.stdout.write(printable(`Wrote the types of ${what} to ${out}\n`))
      } finally {
        progress.clear()
      }
    })
}

// Discovery names the CRDs, so that only those wanted are fetched: all of them can be hundreds of megabytes.
async function readCluster(context: string, groups: string[], progress: Progress): Promise<JsonObject[]> {
  const { connectReadOnly } = await import('@crossweave/kubernetes')
  const cluster = await connectReadOnly({ context })
  const kinds = (await cluster.kinds()).map(({ apiVersion, plural }) => ({ group: apiGroup(apiVersion), plural }))
  const wanted = kinds.filter(({ group }) => group.includes('.') && isInGroups(group, groups))
  const names = [...new Set(wanted.map(({ plural, group }) => `${plural}.${group}`))]
  const found: JsonObject[] = []
  for (let done = 0; done < names.length; done += 16) {
    progress.update(`reading CRDs: ${done} of ${names.length}`)
    // A built-in kind has no CRD.
    const batch = names.slice(done, done + 16).map((name) => ignoreNotFound(cluster.get({ ...CRD, name })))
    found.push(...(await Promise.all(batch)).filter((crd) => crd !== undefined))
  }
  return found
}
