import { oneLine, type Picture, type PictureNode } from './picture.ts'

const FONT = 'fontname="Helvetica,Arial,sans-serif"'
const GREY = '#57606a'
const HELD = 'style="rounded,filled,dashed" color="#9a6700" fillcolor="#fff8e5"'
const OUTSIDE = `color="${GREY}" fillcolor="#f6f8fa"`

/** Graphviz source: one column for each wave, from left to right. */
export function toDot({ outside, waves, arrows }: Picture): string {
  const columns = [
    ...(outside.length > 0 ? [{ title: 'Required', nodes: outside, style: OUTSIDE }] : []),
    ...waves.map((nodes, index) => ({ title: `Wave ${index + 1}`, nodes, style: '' })),
  ]
  const anyHeld = waves.flat().some(({ held }) => held)
  const legend = `An arrow carries a value to the resource that uses it.${anyHeld ? ' Dashed: held until its values are known.' : ''}`
  const lines = [
    `graph [rankdir=LR nodesep=0.18 ranksep=0.25 pad=0.25 bgcolor="white" ${FONT} fontsize=11 fontcolor="${GREY}" label="\\n${legend}"]`,
    `node [shape=box style="rounded,filled" color="#0969da" fillcolor="#ddf4ff" margin="0.12,0.05" ${FONT} fontsize=12]`,
    `edge [color="#8c959f" arrowsize=0.7 ${FONT} fontsize=10 fontcolor="#24292f"]`,
    ...columns.flatMap(({ title, nodes, style }, index) => [
      '{ rank=same',
      `  w${index} [shape=plain style="" fontsize=14 fontcolor="${GREY}" label=<<b>${title}</b>>]`,
      ...nodes.map((each) => `  ${node(each, style)}`),
      '}',
      ...(index > 0 ? [`w${index - 1} -> w${index} [style=invis weight=100]`] : []),
    ]),
    ...arrows.map(({ from, to, labels }) => {
      return `${from} -> ${to}${labels.length > 0 ? ` [label=<${labels.map(text).join('<br/>')}>]` : ''}`
    }),
  ]
  return `digraph dependencies {\n${lines.map((line) => `  ${line}`).join('\n')}\n}\n`
}

export async function toSvg(picture: Picture): Promise<string> {
  const { Graphviz } = await import('@hpcc-js/wasm-graphviz')
  const svg = (await Graphviz.load()).layout(toDot(picture), 'svg', 'dot')
  // The prologue and the comments carry Graphviz's version, which would make equal pictures differ.
  return svg.slice(svg.indexOf('<svg')).replace(/<!--.*?-->\n|<title>.*?<\/title>\n/gs, '')
}

function node({ id, title, subtitle, held }: PictureNode, style: string): string {
  const second = `<font point-size="10" color="${GREY}">${text(subtitle)}${held ? ' · held' : ''}</font>`
  return `${id} [label=<<b>${text(title)}</b><br/>${second}> ${held ? HELD : style}]`
}

/** For an HTML-like label. Graphviz expands `\N` and the like even there, and refuses an empty element. */
function text(raw: string): string {
  const escaped = oneLine(raw).replace(/[&<>"[\]]/g, (character) => `&#${character.charCodeAt(0)};`)
  return escaped.replaceAll('\\', '\\\\') || ' '
}
