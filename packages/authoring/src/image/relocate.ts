import { extname } from 'node:path'
import { type Loader, type OnLoadResult, transform } from 'esbuild'
import { BUNDLE_URL } from './bundle-program.ts'

const ASKS_ITS_PLACE = /\bimport\.meta\b|\b__(dir|file)name\b|\brequire\.main\b/
const META = '__crossweaveMeta'

/**
 * A module's code for a bundle, in which `import.meta` and `__dirname` give `place`, a path from the bundle's folder.
 */
export async function relocate(
  file: string,
  source: string,
  place: string,
  isMain: boolean,
): Promise<OnLoadResult | undefined> {
  if (!ASKS_ITS_PLACE.test(source)) return undefined
  const define = {
    'import.meta': META,
    __dirname: `${META}.dirname`,
    __filename: `${META}.filename`,
    ...(isMain && { 'require.main': 'module' }),
  }
  const loader = extname(file).replace(/^\.[cm]?/, '') as Loader
  const { code } = await transform(source, { loader, define, sourcefile: file })
  // Programs compare process.argv[1] with their own path, to tell whether they are to start.
  const prelude = `
    const ${META} = (() => {
      const [path, url, module] = ['path', 'url', 'module'].map((name) => globalThis.process.getBuiltinModule(name))
      const filename = path.join(url.fileURLToPath(${BUNDLE_URL}), '..', ${JSON.stringify(place)})
      const own = url.pathToFileURL(filename)
      const resolve = (name) =>
        (name.startsWith('.') ? new URL(name, own) : url.pathToFileURL(module.createRequire(own).resolve(name))).href
      ${isMain ? 'globalThis.process.argv[1] = filename' : ''}
      return { url: own.href, filename, dirname: path.dirname(filename), main: ${isMain}, resolve }
    })();`
  return { contents: prelude + code.replace(/^#!.*/, ''), loader: 'js' }
}
