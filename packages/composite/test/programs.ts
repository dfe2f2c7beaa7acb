import fc from 'fast-check'

/** Seeded programs over `p`, typed just enough that Node runs most of them to the end. */
export const programs = fc.letrec((tie) => {
  const depth = { maxDepth: 4, depthIdentifier: 'program' }
  const form = (template: string, ...kinds: string[]) =>
    fc
      .tuple(...kinds.map((kind) => tie(kind)))
      .map((parts) => `(${template.replace(/#(\d)/g, (_, index) => parts[index])})`)
  const block = (template: string, ...kinds: string[]) => form(template, ...kinds).map((code) => code.slice(1, -1))
  const choice = (kind: string) => [
    form('#0 ? #1 : #2', 'flag', kind, kind),
    form('#0 ?? #1', kind, kind),
    form('#0 || #1', kind, kind),
    form('[#0, #1][1]', 'text', kind),
    form('{ x: #0, y: #1 }.x', kind, 'number'),
    form('(({ x }) => x)({ x: #0 })', kind),
    form('((x, y = #0) => y)(#1)', kind, 'flag'),
    form('new Map([["k", #0]]).get("k")', kind),
    form('(() => { if (#0) return #1; return #2 })()', 'flag', kind, kind),
    form('JSON.parse(JSON.stringify(#0))', kind),
    form('structuredClone(#0)', kind),
  ]
  return {
    text: fc.oneof(
      depth,
      fc.constantFrom('p.id', 'p.arn', 'p.tags.team', 'p.zones[1]', '"plain"', '""', 's'),
      form('#0 + #1', 'text', 'number'),
      form('`${#0}/${#1}`', 'text', 'flag'),
      form('#0.toUpperCase()', 'text'),
      form('#0?.slice(0, #1)', 'text', 'number'),
      form('#0.join(#1)', 'list', 'text'),
      form('#0.replace(/a/, () => #1)', 'text', 'text'),
      form('String(#0)', 'number'),
      form('JSON.stringify(#0)', 'map'),
      form('Buffer.from(#0).toString("base64")', 'text'),
      form('typeof #0', 'number'),
      form('#0.find((x) => x > #1) ?? "none"', 'list', 'text'),
      ...choice('text'),
    ),
    number: fc.oneof(
      depth,
      fc.constantFrom('p.port', 'p.rules[0].port', '0', '2', 'n'),
      form('(#0 * #1 + 1) % 97', 'number', 'number'),
      form('#0.length', 'text'),
      form('#0.length', 'list'),
      form('Math.max(#0, ...#1.map((x) => x.length))', 'number', 'list'),
      form('#0.reduce((sum, x) => sum + x.length, #1)', 'list', 'number'),
      form('#0.indexOf(#1)', 'list', 'text'),
      form('new Set(#0).size', 'list'),
      ...choice('number'),
    ),
    flag: fc.oneof(
      depth,
      fc.constantFrom('p.encrypted', '!p.encrypted', 'true', 'false'),
      form('!#0', 'text'),
      form('#0 === #1', 'text', 'text'),
      form('#0 < #1', 'number', 'number'),
      form('#0 && #1', 'flag', 'flag'),
      form('#0 in #1', 'text', 'map'),
      form('#0.includes(#1)', 'list', 'text'),
      form('#0.some((x) => #1)', 'list', 'flag'),
      ...choice('flag'),
    ),
    list: fc.oneof(
      depth,
      fc.constantFrom('[...p.zones]', '["a", "b"]', '[]', '[...l]'),
      form('[#0, ...#1]', 'text', 'list'),
      form('#0.map((x) => x + #1)', 'list', 'text'),
      form('#0.filter((x) => #1 || x === "a")', 'list', 'flag'),
      form('#0.concat(#1)', 'list', 'list'),
      form('#0.flatMap(() => #1)', 'list', 'list'),
      form('#0.toSorted()', 'list'),
      form('#0.slice(#1 % 2)', 'list', 'number'),
      form('#0.split(":")', 'text'),
      form('Object.keys(#0)', 'map'),
      form('Object.values(#0)', 'map'),
      form('[...new Set(#0)]', 'list'),
      ...choice('list'),
    ),
    map: fc.oneof(
      depth,
      fc.constantFrom('({ ...p.tags })', '({ a: "b" })', '({ ...m })'),
      form('{ ...#0, k: #1 }', 'map', 'text'),
      form('{ [#0]: #1 }', 'text', 'text'),
      form('Object.fromEntries(#0.map((x) => [x, #1]))', 'list', 'text'),
      form('Object.assign({}, #0, #1)', 'map', 'map'),
      form('(({ a, ...others }) => others)(#0)', 'map'),
      ...choice('map'),
    ),
    statement: fc.oneof(
      depth,
      block('s = #0;', 'text'),
      block('n += #0;', 'number'),
      block('l.push(#0);', 'text'),
      block('l = #0;', 'list'),
      block('l.shift();'),
      block('m[#0] = #1;', 'text', 'text'),
      block('m.k = #0;', 'text'),
      block('delete m.a;'),
      block('[s, n] = [#0, #1];', 'text', 'number'),
      block('#0 && l.unshift(#1);', 'flag', 'text'),
      block('#0 #1', 'statement', 'statement'),
      block('if (#0) { #1 }', 'flag', 'statement'),
      block('if (#0) { #1 } else { #2 }', 'flag', 'statement', 'statement'),
      block('for (const x of #0) { s = x; #1 }', 'list', 'statement'),
      block('for (const x of [1, 2]) { if (#0) continue; #1 }', 'flag', 'statement'),
      block('for (let i = 0; i < 2; i++) { #0 if (#1) break; }', 'statement', 'flag'),
      block('#0.forEach(() => { #1 });', 'list', 'statement'),
      block('switch (#0) { case "data": { #1 break } default: { #2 } }', 'text', 'statement', 'statement'),
      block('try { if (#0) throw 1; #1 } catch { #2 }', 'flag', 'statement', 'statement'),
      block('(() => { if (#0) return; #1 })();', 'flag', 'statement'),
    ),
    body: fc
      .tuple(
        tie('statement'),
        fc.oneof(fc.constantFrom('s', 'n', 'l', 'm'), tie('text'), tie('number'), tie('flag'), tie('list'), tie('map')),
      )
      .map(
        ([statement, result]) => `let s = 's', n = 1, l = ['l']; const m = { a: 'm' }; ${statement} return ${result}`,
      ),
  }
}).body
