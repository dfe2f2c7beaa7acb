import { oneLine, type Picture, type PictureNode } from './picture.ts'

/** A flowchart that GitHub and GitLab draw inside a Markdown code block. */
export function toMermaid({ outside, waves, arrows }: Picture): string {
  const node = ({ id, title, subtitle, held }: PictureNode) =>
    `    ${id}["${text(title)}<br/>${text(subtitle)}${held ? ' (held)' : ''}"]${held ? ':::held' : ''}`
  const group = (id: string, title: string, nodes: PictureNode[]) =>
    nodes.length > 0 ? [`  subgraph ${id}["${title}"]`, ...nodes.map(node), '  end'] : []
  const lines = [
    'flowchart LR',
    ...group('outside', 'Required', outside),
    ...waves.flatMap((nodes, index) => group(`wave${index + 1}`, `Wave ${index + 1}`, nodes)),
    ...arrows.map(
      ({ from, to, labels }) =>
        `  ${from} ${labels.length > 0 ? `-->|"${labels.map(text).join('<br/>')}"|` : '-.->'} ${to}`,
    ),
    '  classDef held stroke-dasharray: 5 3',
  ]
  return `${lines.join('\n')}\n`
}

/** Mermaid reads HTML, Markdown, maths and directives inside labels, so all but plain characters become entity codes. */
function text(raw: string): string {
  return oneLine(raw).replace(/[^\p{L}\p{N} ./→-]/gu, (character) => `#${character.codePointAt(0)};`)
}
