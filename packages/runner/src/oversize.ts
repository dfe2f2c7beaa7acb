import { decodeResponse, lazy, type WritableStruct } from '@crossweave/proto'

export const MIB = 1024 * 1024

/** Crossplane keeps gRPC's default limit, and has no setting for it. */
export const MAX_RESPONSE_BYTES = 4 * MIB

const PARTS_NAMED = 3

type Sized = [name: string, bytes: number]

/** Says which parts make a response too large, by name and size, never by value. */
export function explainOversize(bytes: Uint8Array): string {
  const { desired, context, output, results, conditions } = decodeResponse(bytes)
  const resources = [...desired.resources].map(([key, { resource, connectionDetails }]): Sized => {
    return [key, sizeOf(resource) + detailsSize(connectionDetails)]
  })
  const parts: Sized[] = [
    [`${resources.length} desired resource${resources.length === 1 ? '' : 's'}${largest(resources)}`, total(resources)],
    ['the composite resource', sizeOf(desired.composite?.resource) + detailsSize(desired.composite?.connectionDetails)],
    [`the context${largest(members(context))}`, sizeOf(context)],
    [`the output${largest(members(output))}`, sizeOf(output)],
    ['results and conditions', total([...results, ...conditions].map(({ message = '' }) => ['', message.length]))],
  ]
  const notable = descending(parts).filter(([, size]) => size >= bytes.length / 20)
  const limit = `the response is ${formatSize(bytes.length)}, and Crossplane accepts at most ${MAX_RESPONSE_BYTES / MIB} MiB`
  return [limit, ...notable.map(([name, size]) => `${formatSize(size)} is ${name}`)].join('; ')
}

function members(struct: WritableStruct | undefined): Sized[] {
  return lazy(struct)
    .entries()
    .map(([key, value]) => [key, sizeOf({ [key]: value })])
}

function largest(items: Sized[]): string {
  const named = descending(items).slice(0, PARTS_NAMED)
  return ` (largest: ${named.map(([name, size]) => `"${name}" ${formatSize(size)}`).join(', ')})`
}

function descending(items: Sized[]): Sized[] {
  return items.toSorted(([nameA, sizeA], [nameB, sizeB]) => sizeB - sizeA || (nameA < nameB ? -1 : 1))
}

function sizeOf(struct: WritableStruct | undefined): number {
  return lazy(struct).bytes.length
}

function detailsSize(details: ReadonlyMap<string, Uint8Array> = new Map()): number {
  return total([...details].map(([name, value]) => [name, value.length]))
}

function total(items: Sized[]): number {
  return items.reduce((sum, [, size]) => sum + size, 0)
}

function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  // Rounded up, so that a response just over the limit does not read as equal to it.
  const [unit, name] = bytes < MIB ? [1024, 'KiB'] : [MIB, 'MiB']
  return `${(Math.ceil((bytes / unit) * 10) / 10).toFixed(1)} ${name}`
}
