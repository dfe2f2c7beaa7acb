import { once } from 'node:events'
import type { AddressInfo, ListenOptions, Server } from 'node:net'
import { messageOf } from '../errors.ts'
import { UsageError } from '../flags.ts'
import type { ServeOptions } from '../serve-options.ts'

/** Reads an address as Go's `net.Listen` does, so that the arguments of any other function work here. */
export function parseAddress(address: string, network: ServeOptions['network'] = 'tcp'): ListenOptions {
  if (network === 'unix') return { path: address }
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]*)):(\d+)$/.exec(address) ?? []
  if (port === undefined || Number(port) > 65535) {
    throw new UsageError(`"${address}" is not an address: write HOST:PORT, or :PORT for every interface`)
  }
  const everyInterface = { tcp: undefined, tcp4: '0.0.0.0', tcp6: '::' }[network]
  return { host: bracketed ?? (plain || everyInterface), port: Number(port), ipv6Only: network === 'tcp6' }
}

export async function listen(server: Server, where: ListenOptions, purpose: string) {
  try {
    await once(server.listen(where), 'listening')
  } catch (error) {
    throw new Error(`cannot serve ${purpose}: ${messageOf(error)}`, { cause: error })
  }
  const bound = server.address() as AddressInfo | string
  if (typeof bound === 'string') return { address: `unix:${bound}`, port: undefined }
  return {
    address: `${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`,
    port: bound.port,
  }
}
