export const MONTHS = 'January February March April May June July August September October November December'.split(' ')
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')

export const RFC3339_NANO = '2006-01-02T15:04:05.999999999Z07:00'

const ELEMENT =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/

/** Splits a layout, which is Go's reference time written as it should look. Odd pieces are elements, even ones text. */
export function splitLayout(layout: string): string[] {
  return layout.split(ELEMENT)
}
