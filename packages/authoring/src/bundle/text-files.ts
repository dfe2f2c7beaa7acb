import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import type { Plugin } from 'esbuild'
import { displayPath } from '../folders.ts'

const CODE_OR_JSON = /\.([cm]?[jt]s|[jt]sx|json)$/
/** The function's own limit for a shared module. */
const MAX_BYTES = 16 * 2 ** 20

/** As in a shared module, a file that is neither code nor JSON has its text as its default export. */
export const textFiles: Plugin = {
  name: 'text-files',
  setup(builder) {
    builder.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
      // An npm package's file with no extension is code, as it is for Node.
      if (CODE_OR_JSON.test(path) || /[/\\]node_modules[/\\](.*[/\\])?[^./\\]+$/.test(path)) return undefined
      const refuse = (why: string) => ({ errors: [{ text: `${displayPath(path)} ${why}` }] })
      if (path.endsWith('.node')) return refuse('is a native addon, which cannot be bundled')
      if (statSync(path).size > MAX_BYTES) return refuse(`is over the limit of ${MAX_BYTES / 2 ** 20} MiB for a module`)
      const bytes = readFileSync(path)
      if (!isUtf8(bytes)) return refuse('is not UTF-8 text')
      return { contents: `export default ${JSON.stringify(bytes.toString().replace(/^\uFEFF/, ''))}`, loader: 'js' }
    })
  },
}
