const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/
const NULL = /^(~|null|Null|NULL|)$/
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+)$/
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/

/**
 * What an unquoted scalar means to Kubernetes tools. They read YAML 1.1, so `no` is false and `010` is 8, except that
 * dates and base-60 numbers such as `12:30` stay text. `.inf` and `.nan`, which JSON cannot hold, give NaN.
 */
export function resolvePlain(text: string): string | number | boolean | null {
  if (NULL.test(text)) return null
  if (TRUE.test(text)) return true
  if (FALSE.test(text)) return false
  if (!/^[-+.\d]/.test(text)) return text
  if (NOT_FINITE.test(text)) return Number.NaN

  const digits = text.replaceAll('_', '')
  const [, sign, magnitude] = INTEGER.exec(digits) ?? []
  if (magnitude) {
    const value = Number(magnitude.replace(/^0(?=\d)/, '0o'))
    // Go gives up on an integer past 64 bits, such as an Ethereum address, and keeps the text.
    if (value <= 2 ** 64) return sign === '-' ? -value : value
  }
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text
}
