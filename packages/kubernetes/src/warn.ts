/** Reports a setting that has no effect. kubectl accepts it too, so it is no reason to stop. */
export function warn(message: string): void {
  process.emitWarning(message, 'KubeconfigWarning')
}
