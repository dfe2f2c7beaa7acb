/** Where a project keeps the tarballs. Not `vendor`, which Go takes for its own and many repositories ignore. */
export const TARBALLS_FOLDER = 'crossweave-packages'
export const SCOPE = '@crossweave/'

/** Whether `packInstalled` gives names of this form. */
export function isTarballName(name: string): boolean {
  return /^[a-z-]+-[0-9a-f]{12}\.tgz$/.test(name)
}
