import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { toSvg } from '../src/picture/dot.ts'
import { toMermaid } from '../src/picture/mermaid.ts'
import { crossweave, folderWith, root } from './support/cli.ts'
import { CHAIN, composition, script, usages, xr } from './support/manifests.ts'

const files = { 'xr.yaml': xr({ cidr: 'a' }), 'composition.yaml': composition(script(CHAIN), usages) }

test('resources are drawn by wave, with fields on the edges and held ones marked', async () => {
  const { stdout } = await crossweave('graph xr.yaml composition.yaml', { cwd: folderWith(files) })
  expect(stdout).toMatchInlineSnapshot(`
    "flowchart LR
      subgraph wave1["Wave 1"]
        n0["network<br/>Network"]
      end
      subgraph wave2["Wave 2"]
        n1["subnet<br/>Subnet (held)"]:::held
      end
      subgraph wave3["Wave 3"]
        n2["db<br/>Database (held)"]:::held
      end
      n0 -->|"id → networkId"| n1
      n1 -->|"id → subnetId"| n2
      classDef held stroke-dasharray: 5 3
    "
  `)
})

test("the output's extension chooses the format", async () => {
  const cwd = folderWith(files)
  const [dot, png] = await Promise.all(
    ['a.dot', 'a.png'].map((name) => crossweave(`graph xr.yaml composition.yaml --output ${name}`, { cwd })),
  )
  expect([dot.stdout, readFileSync(join(cwd, 'a.dot'), 'utf8')]).toEqual(['', expect.stringMatching(/^digraph/)])
  expect([png.code, png.stderr]).toEqual([1, expect.stringContaining('cannot tell a format from "a.png"')])
})

test("users' text stays text", async () => {
  const title = '"]; </b><script>alert(1)</script> & \\N %%{init}%% `x` $$ #35; -->\n\0'
  const nodes = ['n0', 'n1'].map((id) => [{ id, title, subtitle: '', held: false }])
  const picture = { outside: [], waves: nodes, arrows: [{ from: 'n0', to: 'n1', labels: [title] }] }
  const shown = title.replace(/[\n\0]/g, ' ').trim()

  const svg = await toSvg(picture)
  const entities = { quot: '"', lt: '<', gt: '>', amp: '&' }
  const decode = (text) => text.replace(/&#?(\w+);/g, (_, name) => entities[name] ?? String.fromCodePoint(Number(name)))
  const texts = [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, text]) => decode(text).trim())
  expect(texts.filter((text) => text === shown)).toHaveLength(3)
  expect(svg).not.toContain('<script')

  const [, label] = /\|"(.*)"\|/.exec(toMermaid(picture))
  expect(label).not.toMatch(/["<>`%$&\\[\]]/)
  expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code))).trim()).toBe(shown)
})

test.each(['aws-network', 'eks'])("the docs' picture of %s is current", async (example) => {
  const [xr, composition, xrd] = ['xr', 'composition', 'xrd'].map((name) => `examples/${example}/${name}.yaml`)
  const { stdout } = await crossweave(`graph ${xr} ${composition} --xrd ${xrd} --format svg`)
  await expect(stdout).toMatchFileSnapshot(join(root, `docs/images/${example}.svg`))
})
