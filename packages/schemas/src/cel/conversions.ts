import { parse } from '@marcbachmann/cel-js'
import { brokenFormat } from '../formats.ts'
import { fail, type Library } from './library.ts'

const DECIMAL = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity|nan)$/i
const RFC_3339 = /^[\d-]{10}T[\d:]{8}(\.\d+)?(Z|[+-]\d\d:\d\d)$/

/** The library reads text as JavaScript does, to which "" is 0, "0b1" is 1, and February has a 30th. */
export function addConversions(library: Library): void {
  const strictly = (name: string, what: string, fits: (text: string) => boolean) => {
    const convert = parse(`${name}(value)`)
    return (value: unknown): unknown =>
      typeof value === 'string' && !fits(value) ? fail(`it makes ${what} of text that is none`) : convert({ value })
  }
  const int = strictly('int', 'a number', (text) => /^[+-]?\d+$/.test(text))
  const timestamp = strictly('timestamp', 'a time', (text) => RFC_3339.test(text) && !brokenFormat(text, 'date-time'))
  library.add({
    'int(dyn): int': (value) => (value instanceof Date ? BigInt(Math.floor(value.getTime() / 1000)) : int(value)),
    'uint(dyn): uint': strictly('uint', 'a number', (text) => /^\d+$/.test(text)),
    'double(dyn): double': strictly('double', 'a number', (text) => DECIMAL.test(text)),
    // The library takes no more than milliseconds beside an offset, and a Date holds no more.
    'timestamp(dyn): google.protobuf.Timestamp': (value) =>
      timestamp(typeof value === 'string' ? value.replace(/(\.\d{3})\d+/, '$1') : value),
  })
}
