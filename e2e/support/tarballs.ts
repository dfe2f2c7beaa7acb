import { execFile } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { ROOT } from '../../scripts/images/functions.js'

/** npm's remarks on this machine's settings, funding and new versions differ by version, and say nothing of our packages. */
const QUIET_NPM = {
  npm_config_loglevel: 'error',
  npm_config_update_notifier: 'false',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
}

/** Runs a program as a user would: without what `npm test` tells its children of this checkout. */
export async function runIn(cwd: string, program: string, ...args: string[]): Promise<string> {
  const ofThisCheckout = /^(npm_(package|lifecycle)_|npm_config_local_prefix$|NODE_PATH$|INIT_CWD$)/
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofThisCheckout.test(name)))
  return (await promisify(execFile)(program, args, { cwd, env: { ...env, ...QUIET_NPM }, maxBuffer: 64 * 1024 * 1024 }))
    .stdout
}

/** Packs every built package into `folder`, as a release would, and gives the tarballs' paths. */
export async function packAll(folder: string): Promise<string[]> {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  await runIn(
    ROOT,
    'npx',
    '-y',
    packageManager,
    '--recursive',
    '--filter=@crossweave/*',
    'pack',
    '--pack-destination',
    folder,
  )
  return readdirSync(folder).map((file) => join(folder, file))
}

/** Makes `folder` a project, and installs these tarballs or URLs in it with npm. */
export async function installInto(folder: string, ...sources: string[]): Promise<string> {
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n')
  await runIn(folder, 'npm', 'install', ...sources)
  return folder
}
