/** A run that stopped making progress before it was done. */
export class StuckError extends Error {
  override readonly name = 'StuckError'
  readonly obstacles: string[]

  constructor(heading: string, obstacles: string[]) {
    super([`${heading}:`, ...obstacles.map((obstacle) => `  - ${obstacle.replaceAll('\n', '\n    ')}`)].join('\n'))
    this.obstacles = obstacles
  }
}
