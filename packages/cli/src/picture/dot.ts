import { oneLine, type Picture, type PictureNode } from './picture.ts'

// Graphviz measures text only in fonts that it knows by name, and a list of names is not one.
const FONT = 'fontname=Helvetica'
const GREY = '#57606a'
// The arrows from one resource share a colour with their labels, which tells them apart where lines cross.
const COLOURS = ['#0969da', '#1a7f37', '#8250df', '#bc4c00', '#bf3989', '#087990', '#24292f']
const HELD = 'style="rounded,filled,dashed" color="#9a6700" fillcolor="#fffbef"'
const OUTSIDE = `color="${GREY}" fillcolor="#f6f8fa"`

/** Graphviz source: one column for each wave, from left to right. */
export function toDot({ outside, waves, arrows }: Picture): string {
  const columns = [
    ...(outside.length > 0 ? [{ title: 'Required', nodes: outside, style: OUTSIDE }] : []),
    ...waves.map((nodes, index) => ({ title: `Wave ${index + 1}`, nodes, style: '' })),
  ]
  const sources = [...new Set(arrows.filter(({ labels }) => labels.length > 0).map(({ from }) => from))]
  const legend = [
    'A solid arrow carries a field to the resource that uses it.',
    ...(arrows.some(({ labels }) => labels.length === 0) ? ['A dotted arrow only sets the order.'] : []),
    ...(waves.flat().some(({ held }) => held) ? ['A dashed box is held until what it needs exists.'] : []),
  ].join(' ')
  const lines = [
    `graph [rankdir=LR nodesep=0.2 ranksep=0.4 mclimit=10 pad=0.25 bgcolor="white" ${FONT} fontsize=11 fontcolor="${GREY}" label="${legend}"]`,
    `node [shape=box style="rounded,filled" color="#0969da" fillcolor="#ddf4ff" margin="0.12,0.05" ${FONT} fontsize=12]`,
    `edge [arrowsize=0.7 ${FONT} fontsize=10]`,
    ...columns.flatMap(({ title, nodes, style }, index) => [
      '{ rank=same',
      `  w${index} [shape=plain style="" fontsize=14 fontcolor="${GREY}" label=<<b>${title}</b>>]`,
      ...nodes.map((each) => `  ${node(each, style)}`),
      '}',
      ...(index > 0 ? [`w${index - 1} -> w${index} [style=invis weight=100]`] : []),
    ]),
    ...arrows.map(({ from, to, labels }) => {
      if (labels.length === 0) return `${from} -> ${to} [style=dotted color="${GREY}"]`
      const colour = COLOURS[sources.indexOf(from) % COLOURS.length]
      return `${from} -> ${to} [color="${colour}" fontcolor="${colour}" label=<${labels.map(text).join('<br/>')}>]`
    }),
  ]
  return `digraph dependencies {\n${lines.map((line) => `  ${line}`).join('\n')}\n}\n`
}

export async function toSvg(picture: Picture): Promise<string> {
  const { Graphviz } = await import('@hpcc-js/wasm-graphviz')
  const svg = (await Graphviz.load()).layout(toDot(picture), 'svg', 'dot')
  // The prologue and the comments carry Graphviz's version, which would make equal pictures differ.
  return svg
    .slice(svg.indexOf('<svg'))
    .replace(/<!--.*?-->\n|<title>.*?<\/title>\n/gs, '')
    .replaceAll('"Helvetica,sans-Serif"', '"Helvetica,Arial,sans-serif"')
}

function node({ id, title, subtitle, held }: PictureNode, style: string): string {
  const second = `<font point-size="10" color="${GREY}">${text(subtitle)}</font>`
  return `${id} [label=<<b>${text(title)}</b><br/>${second}> ${held ? HELD : style}]`
}

/** For an HTML-like label. Graphviz expands `\N` and the like even there, and refuses an empty element. */
function text(raw: string): string {
  const escaped = oneLine(raw).replace(/[&<>"[\]]/g, (character) => `&#${character.charCodeAt(0)};`)
  return escaped.replaceAll('\\', '\\\\') || ' '
}
