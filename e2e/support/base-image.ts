import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { create } from 'tar'
import { crane } from './registry.ts'

/** Makes a base like a distroless one, of this Node and the libraries it loads, as an image for each platform. */
export async function pushBaseImages(repository: string, platforms: string[], scratch: string): Promise<string[]> {
  const node = process.env.IMAGE_NODE || process.execPath
  const root = join(scratch, 'root')
  const libraries = execFileSync('ldd', [node], { encoding: 'utf8' }).match(/\/\S+(?= \(0x)/g) ?? []
  const put = (source: string, path: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    copyFileSync(source, join(root, path))
  }
  put(node, '/nodejs/bin/node')
  // The loader is found by its full path, and it finds the rest in /lib.
  for (const library of libraries)
    put(library, /\/ld-/.test(library) ? resolve(library) : `/lib/${library.split('/').at(-1)}`)
  const layer = join(scratch, 'layer.tgz')
  await create({ file: layer, cwd: root, gzip: { level: 1 }, portable: true }, ['.'])
  await crane(['append', `--new_layer=${layer}`, `--new_tag=${repository}:bare`])

  const images = platforms.map((platform) => `${repository}:${platform.replace('/', '-')}`)
  for (const [index, platform] of platforms.entries()) {
    const settings = [`--set-platform=${platform}`, '--entrypoint=/nodejs/bin/node', '--cmd=--version']
    await crane(['mutate', `${repository}:bare`, `--tag=${images[index]}`, ...settings])
  }
  return images
}
