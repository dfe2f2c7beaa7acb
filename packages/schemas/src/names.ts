/** A form of name, and what a name of another form is told that it must be. */
export interface NameForm {
  fits(name: string): boolean
  must: string
}

const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?'
const ENDS = 'with a letter or digit at each end'

function form(maxLength: number, pattern: string, must: string): NameForm {
  const whole = new RegExp(`^(?:${pattern})$`)
  return { fits: (name) => name.length <= maxLength && whole.test(name), must: `must be up to ${maxLength} ${must}` }
}

export const DNS_LABEL = form(63, LABEL, `lower-case letters, digits and "-", ${ENDS}`)
export const DNS_SUBDOMAIN = form(253, `${LABEL}(?:\\.${LABEL})*`, `lower-case letters, digits, "-" and ".", ${ENDS}`)
export const DNS_1035_LABEL = form(
  63,
  `(?=[a-z])${LABEL}`,
  'lower-case letters, digits and "-", start with a letter, and not end in "-"',
)
export const LABEL_VALUE = form(
  63,
  '(?:[A-Za-z0-9](?:[-\\w.]*[A-Za-z0-9])?)?',
  `letters, digits, "-", "_" and ".", ${ENDS}`,
)
export const DATA_KEY = form(
  253,
  '(?!\\.$|\\.\\.)[-.\\w]+',
  'letters, digits, "-", "_" and ".", and not start with ".."',
)
export const PORT_NAME = form(
  15,
  `(?=.*[a-z])(?!.*--)${LABEL}`,
  `lower-case letters, digits and single "-", with a letter`,
)

export const PATH_SEGMENT: NameForm = {
  fits: (name) => !/^\.\.?$|[/%]/.test(name),
  must: 'must not be "." or "..", nor hold "/" or "%"',
}

/** The key of a label or an annotation. */
export const QUALIFIED_NAME: NameForm = {
  fits(text) {
    const [name = '', prefix, extra] = text.split('/').reverse()
    return name !== '' && LABEL_VALUE.fits(name) && extra === undefined && DNS_SUBDOMAIN.fits(prefix ?? 'a')
  },
  must: `${LABEL_VALUE.must}, after a prefix such as "example.org/" or none`,
}

/** The start of a name, to which more is added. */
export function asPrefix(prefix: string): string {
  return prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix
}
