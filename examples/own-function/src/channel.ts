import semver from 'semver'

/** Sorts a version such as v2.4.0-beta.1 into the channel and the series that it belongs to. */
export function classify(text: string) {
  const version = semver.parse(text)
  if (!version) throw new Error(`"${text}" is not a version such as 2.4.0`)
  return {
    version: version.version,
    channel: String(version.prerelease[0] ?? 'stable'),
    series: `${version.major}.${version.minor}`,
  }
}
