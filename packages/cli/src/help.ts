/** The closing section of a command's help: `command.addHelpText('after', examples('crossweave …'))`. */
export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  ${line}`).join('\n')}`
}
