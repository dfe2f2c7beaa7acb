import { figure } from './report.mjs'

const GROUPS = [
  ['cluster', ['script', 'TypeScript SDK, by hand', 'function-go-templating', 'function-pythonic', 'floor for script']],
  ['cluster', ['script with Usages', 'function-pythonic with Usages']],
  ['status', ['status', 'function-status-transformer']],
]
const SIZES = [10, 100]
const [LABELS, PANEL, BAR, ROW, GAP, TOP] = [245, 300, 235, 24, 14, 62]

/** Bars of the median time of a call, with one panel and one linear scale for each size. */
export function chart(results) {
  const groups = GROUPS.filter(([suite]) => results[suite])
  const sizes = SIZES.filter((size) => groups.some(([suite]) => results[suite][size]))
  const rows = []
  let height = TOP
  for (const [suite, names] of groups) {
    for (const name of names) {
      const times = sizes.map((size) => results[suite][size][name])
      if (times.includes(undefined)) continue
      rows.push({ name, times, y: height })
      height += ROW
    }
    height += GAP
  }

  const shapes = rows.map(({ name, y }) =>
    text(LABELS - 10, y + 13, isOurs(name) ? `Crossweave ${name}` : name, `text-anchor="end"${weight(name)}`),
  )
  for (const [panel, size] of sizes.entries()) {
    const x = LABELS + panel * PANEL
    const longest = Math.max(...rows.map(({ times }) => times[panel]))
    shapes.push(text(x, TOP - 10, `${size} resources`, 'font-weight="bold"'))
    for (const { name, times, y } of rows) {
      const length = Math.max(1, Math.round((BAR * times[panel]) / longest))
      shapes.push(
        `<rect x="${x}" y="${y}" width="${length}" height="17" fill="${isOurs(name) ? '#0969da' : '#afb8c1'}"/>`,
      )
      shapes.push(text(x + length + 6, y + 13, figure(times[panel]), `text-anchor="start"${weight(name)}`))
    }
  }
  const title = 'Median milliseconds for one call over gRPC with mutual TLS (shorter is better)'
  const width = LABELS + SIZES.length * PANEL
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${title}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(12, 24, title, 'font-size="15" font-weight="bold"'),
    ...shapes,
    '</svg>\n',
  ].join('\n')
}

const isOurs = (name) => /^(script|status)/.test(name)
const weight = (name) => (isOurs(name) ? ' font-weight="bold"' : '')
const text = (x, y, content, attributes) => `<text x="${x}" y="${y}" ${attributes}>${content}</text>`
