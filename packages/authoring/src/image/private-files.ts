import { basename } from 'node:path'

/** Files that hold logins or settings of a machine. They go into no image, whatever names them. */
export function isPrivate(path: string): boolean {
  return /^\.(env(\..*|rc)?|npmrc|yarnrc(\.yml)?|netrc|git(-credentials)?)$/.test(basename(path))
}
