// Writes what `@crossweave/authoring/types` gives an editor: the kinds of Kubernetes, and imports of text files.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { builtInKind, builtInKinds } from '@crossweave/schemas'
import { declareKinds } from '../dist/types/declare-kind.js'

const OUT = join(import.meta.dirname, '../dist')
const TEXT = 'cfg conf css csv env hcl html ini md pem properties rego sh sql tf tmpl toml tpl txt xml yaml yml'

const modules = TEXT.split(' ').map(
  (ending) => `declare module '*.${ending}' {\n  const text: string\n  export default text\n}\n`,
)
writeFileSync(join(OUT, 'kubernetes.d.ts'), declareKinds(builtInKinds().map(builtInKind), { sharesTypes: true }).text)
writeFileSync(join(OUT, 'editor.d.ts'), ['/// <reference path="kubernetes.d.ts" />\n', ...modules].join('\n'))
