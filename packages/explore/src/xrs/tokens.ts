// One rough lexer serves TypeScript, Go templates, CEL, KCL, CUE and Python. A wrong guess only costs an XR.

export type Token =
  | { is: 'text' | 'pattern' | 'sign'; text: string }
  | { is: 'number'; text: string }
  /** A variable and the fields read from it, as in `$xr.spec?.size`. */
  | { is: 'names'; text: string; names: string[] }

const TOKEN = new RegExp(
  [
    /\/\*[\s\S]*?\*\/|(?<=^|\s)(?:\/\/|# ).*/,
    /"(?<double>(?:\\.|[^"\\\n])*)"|'(?<single>(?:\\.|[^'\\\n])*)'|`(?<raw>[^`$\n]*)`/,
    /(?<=[(=,!&|]\s?)\/(?<pattern>(?:\\.|[^/\\\n])+)\/[a-z]*/,
    /(?<number>(?<![\w)\]])-?\d[\d_]*(?:\.\d+)?)(?!\w)/,
    /(?<names>(?:\??\.)?[A-Za-z_$][\w$]*(?:[?!]?\.[A-Za-z_$][\w$]*)*)/,
    /(?<sign>[=!]==?|[<>:]=|=>|&&|\|\||\?\?|\?\.|\n|\S)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
)

export function tokensOf(source: string): Token[] {
  return [...source.matchAll(TOKEN)].flatMap(({ groups = {} }): Token[] => {
    const { double, single, raw, pattern, number, names, sign } = groups
    const text = raw ?? (double ?? single)?.replace(/\\(["'\\])/g, '$1')
    if (text !== undefined) return [{ is: 'text', text }]
    if (pattern) return [{ is: 'pattern', text: pattern }]
    if (number) return [{ is: 'number', text: number.replaceAll('_', '') }]
    if (names) return [{ is: 'names', text: names, names: names.split(/[?!]?\./) }]
    return sign ? [{ is: 'sign', text: sign }] : []
  })
}

/** The actions of a Go template, one to a line. */
export function actionsOf(template: string, left = '{{', right = '}}'): string {
  const actions = template.split(left).slice(1)
  return actions.map((action) => action.split(right)[0]?.replace(/^-|-$|\n/g, ' ')).join('\n')
}

export function isSign(token: Token | undefined, ...signs: string[]): boolean {
  return token?.is === 'sign' && signs.includes(token.text)
}

/** How a token changes the depth of brackets. */
export function nesting(token: Token): number {
  return Number(isSign(token, '(', '[', '{')) - Number(isSign(token, ')', ']', '}'))
}

/** The operator, or the name of the function or method, that a token may be. */
export function wordOf(token: Token | undefined): string {
  return (token?.is === 'names' ? token.names.at(-1) : token?.is === 'sign' ? token.text : undefined) ?? ''
}
