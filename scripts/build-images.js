import { join } from 'node:path'
import { parseArgs } from 'node:util'
import * as xpkg from '../packages/authoring/dist/xpkg/index.js'
import { bundleFunction } from './images/bundle.js'
import { FUNCTIONS, manifestOf } from './images/functions.js'
import { packageObjects } from './images/package-yaml.js'

const options = {
  base: { type: 'string', multiple: true, default: [xpkg.DEFAULT_BASE] },
  platform: { type: 'string', multiple: true, default: xpkg.DEFAULT_PLATFORMS },
  out: { type: 'string', default: 'dist/images' },
  push: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
}

const HELP = `Usage: npm run images -- [script|usages|status]... [flags]

Builds each function as a Crossplane package in an OCI archive. To reach a registry it needs crane, on PATH or in CRANE.

  --base IMAGE      A registry reference, an OCI archive or layout, or an archive from docker save, with Node 24.
                    Repeat it if each platform has its own. Default: ${options.base.default}
  --platform OS/CPU Repeatable. Default: ${options.platform.default.join(', ')}
  --out FOLDER      Default: ${options.out.default}
  --push PREFIX     Also push each as PREFIX/crossweave-NAME:vVERSION

Example:
  npm run images -- --push registry.example.com/platform
`

try {
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (values.help) process.stdout.write(HELP)
  else await buildImages(positionals.length > 0 ? [...new Set(positionals)] : Object.keys(FUNCTIONS), values)
} catch (error) {
  console.error(`images: ${error.message}`)
  process.exitCode = 1
}

async function buildImages(names, { base, platform, out, push }) {
  const unknown = names.find((name) => !Object.hasOwn(FUNCTIONS, name))
  if (unknown) throw new Error(`there is no function "${unknown}": choose from ${Object.keys(FUNCTIONS).join(', ')}`)
  const prefix = push === undefined ? undefined : xpkg.checkPrefix(push, '--push')
  const platforms = xpkg.parsePlatforms(platform)
  console.error(`Reading ${base.join(', ')}`)
  const bases = await xpkg.loadBases(base, platforms)
  for (const name of names) {
    const { version, description, license } = manifestOf(name)
    const about = { title: `crossweave-${name}`, version, description, licenses: license }
    const destination = { out: join(out, `${about.title}.tar`), push: prefix && `${prefix}/${about.title}:v${version}` }
    const digest = await xpkg.withScratch(async (root) => {
      await bundleFunction(name, join(root, xpkg.FUNCTION_FOLDER))
      const contents = { root, main: 'main.js', objects: await packageObjects(name), about }
      return xpkg.writeFunctionPackage(contents, bases, destination)
    })
    console.log(`${destination.out} ${digest}`)
    if (prefix) console.log(`pushed ${destination.push}`)
  }
}
