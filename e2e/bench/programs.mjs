import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundleFunction } from '../../scripts/images/bundle.js'
import { FUNCTIONS } from '../../scripts/images/functions.js'

export const pathTo = (path) => fileURLToPath(new URL(path, import.meta.url))

// What the images run.
const bundles = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
process.on('exit', () => rmSync(bundles, { recursive: true }))
for (const name of Object.keys(FUNCTIONS)) await bundleFunction(name, join(bundles, name))

const ours = (name, ...flags) => ({
  name,
  command: (address, certificates) => [
    process.execPath,
    join(bundles, name, 'main.js'),
    ...['--address', address, '--tls-certs-dir', certificates, '--metrics-address', '127.0.0.1:0', ...flags],
  ],
})

const peer = (name, variable, start = (path) => [path], tlsFlag = '--tls-certs-dir') => ({
  name,
  variable,
  absent: !process.env[variable],
  command: (address, certificates) => [...start(process.env[variable]), '--address', address, tlsFlag, certificates],
})

/** The packages that scripts import are this folder's own dependencies. */
export const MODULE_PATH = pathTo('..')

export const script = ours('script')
export const scriptWithModules = ours('script', '--module-path', MODULE_PATH)
export const usages = ours('usages')
export const status = ours('status')

export const pythonic = peer('function-pythonic', 'CROSSWEAVE_PYTHONIC', (path) => [path, 'grpc'])
export const sdk = peer(
  'TypeScript SDK',
  'CROSSWEAVE_TYPESCRIPT_SDK',
  () => [process.execPath, pathTo('servers/sdk.mjs')],
  '--tls-server-certs-dir',
)
export const goTemplating = peer('function-go-templating', 'CROSSWEAVE_GO_TEMPLATING')
export const goStatus = peer('function-status-transformer', 'CROSSWEAVE_STATUS_TRANSFORMER')
export const goPatches = peer('function-patch-and-transform', 'CROSSWEAVE_PATCH_AND_TRANSFORM')
export const peers = [pythonic, sdk, goTemplating, goStatus, goPatches]

export const floor = (responseFile) => ({
  name: 'floor',
  command: (address, certificates) => [
    process.execPath,
    pathTo('servers/floor.mjs'),
    address,
    certificates,
    responseFile,
  ],
})
