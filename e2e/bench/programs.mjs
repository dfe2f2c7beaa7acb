import { fileURLToPath } from 'node:url'

export const pathTo = (path) => fileURLToPath(new URL(path, import.meta.url))

const ours = (name) => ({
  name,
  command: (address) => [
    process.execPath,
    pathTo(`../../functions/${name}/dist/main.js`),
    ...['--insecure', '--address', address, '--metrics-address', '127.0.0.1:0'],
  ],
})

const peer = (name, variable, start = (path) => [path]) => ({
  name,
  variable,
  absent: !process.env[variable],
  command: (address) => [...start(process.env[variable]), '--insecure', '--address', address],
})

export const script = ours('script')
export const usages = ours('usages')
export const status = ours('status')

export const pythonic = peer('function-pythonic', 'CROSSWEAVE_PYTHONIC', (path) => [path, 'grpc'])
export const sdk = peer('TypeScript SDK', 'CROSSWEAVE_TYPESCRIPT_SDK', () => [
  process.execPath,
  pathTo('servers/sdk.mjs'),
])
export const goTemplating = peer('function-go-templating', 'CROSSWEAVE_GO_TEMPLATING')
export const goStatus = peer('function-status-transformer', 'CROSSWEAVE_STATUS_TRANSFORMER')
export const peers = [pythonic, sdk, goTemplating, goStatus]

export const floor = (responseFile) => ({
  name: 'floor',
  command: (address) => [process.execPath, pathTo('servers/floor.mjs'), address, responseFile],
})
