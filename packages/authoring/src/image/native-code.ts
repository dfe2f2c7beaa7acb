import { readFileSync } from 'node:fs'
import { listAt, textAt } from '@crossweave/resource'
import type { InstalledPackage } from './installed-packages.ts'
import { namesIn } from './package-json.ts'

/** For each CPU of an image: npm's name for it, and its number in an ELF header. */
const CPUS = [
  { name: 'amd64', npm: 'x64', elf: 62 },
  { name: 'arm64', npm: 'arm64', elf: 183 },
  { name: 'arm', npm: 'arm', elf: 40 },
  { name: 'ppc64le', npm: 'ppc64', elf: 21 },
  { name: 's390x', npm: 's390x', elf: 22 },
]
const ELF = { magic: '\x7fELF', cpuOffset: 18, bigEndianOffset: 5 }

/** Refuses a package whose native code is not installed for every platform. Gives the names of those that have any. */
export function checkNativeCode(packages: InstalledPackage[], platforms: string[]): string[] {
  const optional = new Set(packages.flatMap(({ manifest }) => namesIn(manifest, 'optionalDependencies')))
  // Such a package is one build of another's code, and is judged with that one.
  const isBuild = ({ manifest }: InstalledPackage) =>
    optional.has(String(manifest.name)) && (manifest.os !== undefined || manifest.cpu !== undefined)

  return packages.flatMap((each) => {
    const builds = namesIn(each.manifest, 'optionalDependencies').filter((name) => /\blinux/.test(name))
    const isNative = builds.length > 0 || each.manifest.cpu !== undefined || each.files.some(isAddon)
    if (isBuild(each) || !isNative) return []
    const name = textAt(each.manifest, ['name']) ?? each.folder
    const parts = [each, ...packages.filter(({ manifest }) => builds.includes(String(manifest.name)))]
    const offered = [...new Set(parts.flatMap(platformsOf))].sort()
    const lacking = platforms.filter((platform) => !offered.includes(platform))
    if (lacking.length === 0) return [name]
    const remedy = offered.length > 0 ? `choose --platform ${offered.join(',')}` : 'build on Linux'
    throw new Error(
      `the package ${name} has native code, which is not installed for ${lacking.join(' or ')}: ${remedy}, ` +
        'or install it for each platform. If the function does not need it, move it to devDependencies',
    )
  })
}

function isAddon(file: string): boolean {
  return file.endsWith('.node')
}

function platformsOf({ manifest, files }: InstalledPackage): string[] {
  const addons = files.filter(isAddon)
  const machines = addons.map(machineOf)
  const isForLinux = manifest.os === undefined || listAt(manifest, ['os']).includes('linux')
  const isOffered = ({ npm, elf }: (typeof CPUS)[number]) =>
    addons.length > 0 ? machines.includes(elf) : isForLinux && listAt(manifest, ['cpu']).includes(npm)
  return CPUS.filter(isOffered).map(({ name }) => `linux/${name}`)
}

function machineOf(file: string): number | undefined {
  const bytes = readFileSync(file)
  if (bytes.length < ELF.cpuOffset + 2 || bytes.toString('latin1', 0, 4) !== ELF.magic) return undefined
  return bytes[ELF.bigEndianOffset] === 2 ? bytes.readUInt16BE(ELF.cpuOffset) : bytes.readUInt16LE(ELF.cpuOffset)
}
