// Makes `npm install git+…` work. npm clones the repository, runs this in the clone, and installs the `files` of the
// root package.json. It knows nothing of pnpm's workspaces, so those files must hold all that the CLI needs.
import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, rmSync } from 'node:fs'

const DEPLOYED = 'dist/deployed'

// `prepare` also runs on every install in a checkout, the one below included, and again when npm packs the clone.
// Only the install that npm starts in its own clone has this variable, which is its guard against cycles.
const isInNpmsClone = process.env._PACOTE_NO_PREPARE_ && /[\\/]git-clone[^\\/]*$/.test(process.cwd())

if (isInNpmsClone) {
  // npm's own, which pnpm would ask about before replacing.
  rmSync('node_modules', { recursive: true, force: true })
  pnpm('install', '--frozen-lockfile')
  pnpm('exec', 'turbo', 'run', 'build', '--filter=@crossweave/cli...', '--output-logs=errors-only')
  // Real folders and not one bundle: the CLI forks a worker, runs esbuild and tsc, and reads its packages' types.
  pnpm('--filter=@crossweave/cli', 'deploy', '--prod', '--config.node-linker=hoisted', DEPLOYED)
  // npm leaves out a node_modules at the root. From packages/cli, Node finds this one just as well.
  // Copied and not moved, because pnpm's files are hard links, which npm cannot pack.
  cpSync(`${DEPLOYED}/node_modules`, 'packages/node_modules', { recursive: true, filter: isNeeded })
}

/** Packing is most of the wait, and nothing reads the source maps or the links to programs. */
function isNeeded(path) {
  return !/(\.map|[\\/]\.bin)$/.test(path)
}

function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'))
  // The settings of the outer install, such as --global, are not meant for these.
  const { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_omit, NODE_ENV, ...env } = process.env
  const options = { env, stdio: 'inherit', shell: process.platform === 'win32' }
  const { status } = spawnSync('npx', ['-y', packageManager, ...args], options)
  if (status !== 0) process.exit(status ?? 1)
}
