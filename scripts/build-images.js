import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { assemble, writeArchive } from './images/assemble.js'
import { loadBases } from './images/base.js'
import { crane, startRegistry } from './images/crane.js'
import { FUNCTIONS } from './images/functions.js'

const options = {
  base: { type: 'string', multiple: true, default: ['gcr.io/distroless/nodejs24-debian13:nonroot'] },
  platform: { type: 'string', multiple: true, default: ['linux/amd64', 'linux/arm64'] },
  out: { type: 'string', default: 'dist/images' },
  push: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
}

const HELP = `Usage: npm run images -- [script|usages|status]... [flags]

Builds each function as a Crossplane package in an OCI archive. It needs crane, on PATH or in CRANE.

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
  // With no host, crane would push to Docker Hub.
  if (push !== undefined && !/^(localhost|[^/]*[.:][^/]*)(\/[^:@]*)?$/.test(push)) {
    throw new Error(`--push takes a registry and a path, such as registry.example.com/platform, not "${push}"`)
  }
  const scratch = mkdtempSync(join(tmpdir(), 'crossweave-images-'))
  let registry
  try {
    registry = await startRegistry(join(scratch, 'registry'))
    const workplace = { host: registry.host, scratch }
    console.error(`Reading ${base.join(', ')}`)
    const bases = await loadBases(base, [...new Set(platform.flatMap((list) => list.split(',')))], workplace)
    mkdirSync(out, { recursive: true })
    for (const name of names) {
      const image = await assemble(name, bases, workplace)
      const file = join(out, `crossweave-${name}.tar`)
      await writeArchive(image, file, join(scratch, `${name}-layout`))
      console.log(`${file} ${await crane(['digest', image.reference])}`)
      if (push === undefined) continue
      const destination = `${push.replace(/\/$/, '')}/crossweave-${name}:${image.tag}`
      await crane(['copy', image.reference, destination])
      console.log(`pushed ${destination}`)
    }
  } finally {
    await registry?.stop()
    rmSync(scratch, { recursive: true, force: true })
  }
}
