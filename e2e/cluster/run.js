// Runs the cluster suite in a network namespace that has only loopback, because Crossplane listens on every interface.
// Arguments go to vitest.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findProgram, missingPrograms } from '../support/programs.js'

const source = process.env.CROSSPLANE_SOURCE
const missing = [
  missingPrograms('etcd', 'kube-apiserver', 'kube-controller-manager', 'crossplane-core', 'unshare', 'ip'),
  !source && 'CROSSPLANE_SOURCE is not set to the checkout that crossplane-core was built from',
].filter(Boolean)

if (missing.length > 0) {
  console.log(`Skipping the cluster tests: ${missing.join('; ')}. See docs/testing-with-crossplane.md.`)
} else if (!existsSync(join(source, 'cluster/crds'))) {
  console.error(`CROSSPLANE_SOURCE is ${source}, which has no cluster/crds`)
  process.exitCode = 1
} else {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))
  const vitest = [
    process.execPath,
    path('../../node_modules/vitest/vitest.mjs'),
    'run',
    '--config',
    path('vitest.config.ts'),
  ]
  // With a PID namespace too, no process outlives the run, however it ends.
  const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc']
  if (process.getuid() !== 0) namespaces.push('--map-root-user')
  // Only the run sees this hosts file, which stands in for the headless Service of a function with two replicas.
  const prepare = '"$0" link set lo up && mount --bind "$1" /etc/hosts && shift && "$@"'
  const inside = ['sh', '-c', prepare, findProgram('ip'), path('harness/hosts'), ...vitest, ...process.argv.slice(2)]
  process.exitCode = spawnSync(findProgram('unshare'), [...namespaces, ...inside], { stdio: 'inherit' }).status ?? 1
}
