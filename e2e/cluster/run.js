// Runs the cluster suite in namespaces of its own: its pods, addresses and host names are seen by nothing else, it
// reaches no other network, and no process outlives it. Arguments go to vitest.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { findProgram, missingPrograms } from '../support/programs.js'

const missing =
  missingPrograms(
    'etcd',
    'kube-apiserver',
    'kube-controller-manager',
    'kubectl',
    'crane',
    'unshare',
    'nsenter',
    'ip',
  ) ?? (process.getuid() === 0 ? undefined : 'running pods as their own users needs root')

const PREPARE = `
  umask 022
  "$0" link set lo up
  mkdir -p /run/netns
  mount -t tmpfs tmpfs /run/netns
  install -m 644 /dev/null /run/netns/.hosts
  mount --bind /run/netns/.hosts /etc/hosts
  "$@"`

if (missing) {
  console.log(`Skipping the cluster tests: ${missing}. See docs/testing-with-crossplane.md.`)
} else {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))
  const vitest = [path('../../node_modules/vitest/vitest.mjs'), 'run', '--config', path('vitest.config.ts')]
  const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc']
  const inside = ['sh', '-ec', PREPARE, findProgram('ip'), process.execPath, ...vitest, ...process.argv.slice(2)]
  process.exitCode = spawnSync(findProgram('unshare'), [...namespaces, ...inside], { stdio: 'inherit' }).status ?? 1
}
