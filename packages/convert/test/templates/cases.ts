import { FULL, type Given, head, LEAST, live, META, NAME, READY, SPEC, XR_HEAD } from './support.ts'

export interface Case extends Given {
  name: string
  template: string
  specs?: object[]
  /** Text that the script must have, and must not have. By default it must not parse YAML. */
  has?: string[]
  lacks?: string[]
}

/** One resource with this spec. */
export const part = (spec: string, before = '') =>
  `${SPEC}${before}\n---\n${head('part')}\nspec:\n${spec.replace(/^\n/, '')}\n`
const values = (...actions: string[]) =>
  part(actions.map((action, at) => `  v${at}: {{ ${action} | toJson }}`).join('\n'))
const texts = (...actions: string[]) =>
  part(actions.map((action, at) => `  v${at}: |-\n    <{{ ${action} }}>`).join('\n'))

const LANGUAGE: Case[] = [
  {
    name: 'a map is written as it is at that moment',
    template: part(`
  {{- $map := dict "a" 1 }}
  before: {{ toJson $map }}
  {{- $_ := set $map "b" 2 }}
  between: {{ toJson $map }}
  merged: {{ merge $map (dict "c" 3) | toJson }}
  each:
  {{- range $spec.zones }}
  {{- $_ := set $map "zone" . }}
  - {{ toYaml $map | nindent 4 }}
  {{- end }}
  last: {{ toJson $map }}`),
    has: ['last = map\n'],
  },
  {
    name: 'what is set in the default of an empty map does not show in that map',
    template: part(
      '  a: {{ toJson $all }}\n  b: {{ toJson $spec.tags }}',
      '{{- $all := $spec.tags | default dict }}{{ $_ := set $all "more" "x" }}',
    ),
    specs: [LEAST, { ...LEAST, tags: {} }, FULL],
  },
  {
    name: 'a range around documents is a loop, and its key a template literal',
    template: `${SPEC}{{- range $i, $zone := $spec.zones }}\n---\n${head('subnet-{{ $i }}')}\nspec:\n  zone: {{ $zone | quote }}\n{{- end }}`,
    has: [
      'for (const [i, zone] of (this.spec.zones ?? []).entries()) {',
      'this.resource(`subnet-${i}`',
      'subnet.spec.zone = zone',
    ],
  },
  {
    name: 'a separator may end each turn',
    template: `${SPEC}{{ range until (int $spec.count) -}}\n${head('n{{ . }}')}\n---\n{{ end }}\n${head('last')}`,
    has: ['index < this.spec.count'],
  },
  {
    name: 'unquoted output is read anew, unless the XRD shows that to change nothing',
    template: part(
      '  a: {{ $spec.note }}\n  b: {{ $spec.size }}\n  c: {{ $spec.count }}\n  d: db-{{ $spec.name }}\n  e: {{ $spec.name }}.{{ $spec.count }}',
    ),
    has: ['a = unquoted(note)', 'b = size', 'c = count', 'd = `db-${name}`', 'e = unquoted(`'],
  },
  {
    name: 'text may be a list, a map or a comment to YAML',
    template: part('  a: {{ $spec.name }}\n  b:\n  - {{ $spec.note }}'),
    specs: [
      { ...LEAST, name: '[1, "a"]', note: 'a: b' },
      { ...LEAST, name: 'a #b', note: '' },
      { ...LEAST, name: 'a: b', note: 'c' },
    ],
  },
  {
    name: 'constants are read as Kubernetes reads them',
    template: part('  on: [yes, 0644, 1.10, ~, 1e3, "no", 2024-01-02, !!str 5]\n  1.50: x\n  none:'),
  },
  {
    name: 'an empty list or map is false, and a key with nothing under it null',
    template: part(
      '  a: {{ if $spec.tags }}1{{ else }}2{{ end }}\n  b: {{ not $spec.zones }}\n  c:\n  {{- range $spec.ports }}\n  - {{ . }}\n  {{- end }}\n  d:\n    {{- if $spec.on }}\n    e: 1\n    {{- end }}',
    ),
  },
  {
    name: 'a map is gone through in the order of its keys',
    template: part(
      '  keys:\n  {{- range $k, $v := $spec.tags }}\n  - {{ $k | quote }}\n  {{- else }}\n  - none\n  {{- end }}',
    ),
  },
  {
    name: 'a map that is copied key by key is one call',
    template: part(
      '  tags:\n    own: x\n    {{- range $k, $v := $spec.tags }}\n    {{ $k }}: {{ $v | quote }}\n    {{- end }}',
    ),
    has: ['...unquoted.keys(this.spec.tags)'],
  },
  {
    name: 'toYaml and toJson give the value itself',
    template: part(
      '  a: {{ toYaml $spec.free | nindent 4 }}\n  b: {{ toJson $spec.zones }}\n  c:\n    own: 1\n    {{- with $spec.tags }}{{ toYaml . | trim | nindent 4 }}{{ end }}\n  d: {{ dict "a" $spec.note "b" (list $spec.on) | toJson }}',
    ),
    lacks: ['toYaml', 'toJson', 'parseYaml'],
  },
  {
    name: 'JSON and escapes in quotes',
    template: part(
      `  a: '{{ toJson $spec.tags }}'\n  b: "{{ toJson $spec.zones | replace "\\"" "\\\\\\"" }}"\n  c: {{ toJson $spec.net | quote }}\n  d: {{ ternary "\\"1\\"" "2" (eq $spec.size "small") }}`,
    ),
  },
  {
    name: 'an if may start in one value and end in another, or start a value that goes on after it',
    template: part(
      '  a:\n    b: 1\n  {{- if $spec.on }}\n    c: 2\n  d: 3\n  {{- end }}\n  list:\n  {{- if $spec.note }}\n  - id: x\n  {{- else }}\n  - id: z\n  {{- end }}\n    more: 1',
    ),
  },
  {
    name: 'an if may end one document and start the next',
    template: `${part('  a: 1\n{{- if $spec.on }}\n  b: 2')}---\n${head('other')}\n{{- end }}`,
  },
  {
    name: 'what has no structure until it is written is parsed, and only that',
    template: part(
      '  plain: 1\n  odd:\n    a: 1\n    {{- if $spec.on }}\n    b:\n    {{- end }}\n    {{- if $spec.note }}{{ if $spec.on }}\n      c: 2\n    {{- end }}{{ end }}\n  given:\n    {{- "x: [1]" | lower | nindent 4 }}',
    ),
    has: ['plain: 1', 'Sprig.parseYaml('],
    lacks: [],
  },
  {
    name: 'lines of a block of text come and go',
    template: part(
      '  policy: |\n    {\n      "users": [\n      {{- range $i, $u := $spec.users }}{{ if $i }},{{ end }}\n        "{{ $u.id }}"\n      {{- end }}\n      ]\n    }\n  note: |\n{{ $spec.name | indent 4 }}\n  folded: >-\n    a {{ $spec.size }}\n    b',
    ),
    specs: [LEAST, FULL, { ...LEAST, name: 'a\n  b\n\n' }],
  },
  {
    name: 'brackets may go on over several lines',
    template: part('  a: [\n    1, # one\n    "{{ $spec.name }}"\n  ]\n  b: "x\n    {{ $spec.size }}"'),
  },
  {
    name: 'a document may be JSON',
    template: `{"apiVersion": "v1", "kind": "Part", "metadata": {"annotations": {"${NAME}": "a"}},\n "spec": {{ toJson .observed.composite.resource.spec }}}`,
  },
  {
    name: 'anchors become constants',
    template: part('  a: &base\n    x: {{ $spec.count }}\n  b: *base\n  c:\n    <<: *base\n    z: 2'),
    has: ['const base = '],
  },
  {
    name: 'what is said again and again gets one name',
    template: `${SPEC}${['a', 'b'].map((key) => `${head(key)}\nspec:\n  a: {{ $spec.net.cidr }}\n---\n`).join('')}{{ $block := $spec.net.cidr }}\n${head('c')}\nspec:\n  a: {{ $block }}`,
    has: ['const block = unquoted(this.spec.net?.cidr)', 'a.spec.a = block'],
  },
  {
    name: 'a variable that an if changes is one choice',
    template: part(
      '  a: {{ $tier }}',
      '{{- $tier := "low" }}{{ if eq $spec.size "large" }}{{ $tier = "high" }}{{ end }}',
    ),
    has: ["const tier = this.spec.size === 'large' ? 'high' : 'low'"],
  },
  {
    name: 'a variable may change in the middle of a document',
    template: part(
      '  a: {{ $n }}\n  {{- $n = add $n 1 }}\n  b:\n  {{- range $spec.ports }}{{ $n = add $n . }}{{ if gt $n 100 }}{{ break }}{{ end }}\n  - {{ $n }}\n  {{- end }}\n  c: {{ $n }}',
      '{{- $n := 0 }}',
    ),
  },
  {
    name: 'a list that is appended to is pushed to',
    template: part(
      '  a: {{ toJson $ids }}',
      '{{- $ids := list }}{{ range $spec.users }}{{ $ids = append $ids .id }}{{ end }}',
    ),
    has: ['ids.push(user.id)'],
  },
  {
    name: 'maps are changed in place, under every name',
    template: part(
      '  a: {{ toJson $a }}\n  b: {{ toJson $all }}',
      '{{- $a := dict "gone" 1 }}{{ $b := $a }}{{ $_ := set $b $spec.name 2 }}{{ $_ = set $a "in" (dict) }}{{ $_ := unset $a "gone" }}{{ $_ := merge $a (dict "m" 3) }}' +
        '{{ $all := fromJson "[{}, {}]" }}{{ range $i, $each := $all }}{{ $_ := set $each "i" $i }}{{ end }}{{ $_ := set (index $all 0) "first" true }}',
    ),
  },
  {
    name: 'a definition is a method, however it is indented',
    template: part(
      '  a:\n    {{- include "labels" (dict "root" $ "role" "db") | nindent 4 }}\n  b:\n    c:\n      own: 1\n      {{- include "labels" (dict "root" $ "role" "web") | nindent 6 }}\n  name: {{ include "name" . }}-x',
      '{{- define "name" }}{{ .observed.composite.resource.metadata.name }}-app{{ end }}{{ define "labels" -}}\napp: {{ include "name" .root }}\nrole: {{ .role }}\n{{- end }}',
    ),
    has: ["this.labels('db')", "...this.labels('web')", 'labels(role: string) {'],
  },
  {
    name: 'a definition may be whole documents',
    template: `{{- define "user" }}\n---\n${head('user-{{ .id }}')}\nspec:\n  role: {{ .role | default "none" }}\n{{- end }}\n${SPEC}{{ range $spec.users }}{{ template "user" . }}{{ end }}`,
    has: ['this.user(user)'],
  },
  {
    name: 'a definition that holds a part of the header is written out',
    template: `{{- define "head" }}\n${head('{{ . }}')}\n{{- end }}\n{{ template "head" "a" }}\nspec: {}\n---\n{{ template "head" "b" }}\nspec: {}`,
    has: ["this.resource('a'", "this.resource('b'"],
  },
  {
    name: 'a definition may call itself',
    template: part(
      '  a: {{ include "down" $spec.count }}',
      '{{- define "down" }}n{{ . }}{{ if gt (int .) 0 }}{{ template "down" (sub . 1) }}{{ end }}{{ end }}',
    ),
  },
  {
    name: 'comments carry over',
    template: `{{/* Above all */}}\n# The part\n${head('part')}\nspec:\n  # Of a\n  a: 1 # beside a\n  b:\n  # Of the item\n  - 1\n  # At the end`,
    has: ['// Above all', '// The part', '// Of a', '// beside a', '// Of the item', '// At the end'],
  },
  {
    name: "the user's text stays text",
    template: part(
      '  a: "`${process.exit(1)}` \\\\ \' {{ $spec.name }}"\n  # */ throw 1\n  __proto__: {x: 1}\n  b: {{ get (dict "k" 1) $spec.name | toJson }}\n  c: {{ $spec.tags.constructor }}',
    ),
    specs: [FULL, { ...LEAST, name: 'constructor' }],
  },
  {
    name: 'fail stops the step',
    template: part('  a: 1', '{{- if not $spec.note }}{{ fail (printf "%s needs a note" $spec.name) }}{{ end }}'),
    has: ['throw new Error('],
  },
  {
    name: 'what Go cannot do without a value fails',
    template: part('  a: {{ upper $spec.note }}\n  b: {{ index $spec.zones 1 }}'),
  },
  {
    name: 'other delimiters',
    template: `${head('a')}\nspec:\n  a: "{{ x }} [[ .observed.composite.resource.spec.size ]]"`,
    input: { delims: { left: '[[', right: ']]' } },
  },
  {
    name: 'missingkey=error',
    template: part('  a: {{ $spec.note | default "x" }}'),
    input: { options: ['missingkey=error'] },
  },
  {
    name: 'several templates',
    template: '',
    input: { inline: { templates: [`{{ $n := "x" }}\n${head('a')}`, head('{{ $n }}')] } },
  },
]

const FUNCTIONS: Case[] = [
  {
    name: 'printing',
    template: texts(
      '$spec.ratio',
      '$spec.zones',
      '$spec.net',
      'mulf $spec.offset 1',
      'print $spec.count $spec.offset',
      'printf "%05d|%s|%v|%q" $spec.count $spec.note $spec.on $spec.name',
      'printf "%.1f" (divf $spec.count 2)',
      '(fromJson "{\\"n\\": 5000000}").n',
      'cat $spec.note 1',
      'squote $spec.note',
    ),
  },
  {
    name: 'text',
    template: values(
      'upper $spec.name',
      'title $spec.name',
      'trunc -2 $spec.name',
      'replace "0" "$&" $spec.name',
      'trimSuffix "p" $spec.name',
      'regexReplaceAll "(.)" $spec.name "${1}-"',
      'kebabcase "FooBar"',
      'len $spec.name',
      'sha1sum $spec.name',
      'b64enc $spec.name | b64dec',
      'b64dec $spec.size',
      'hasPrefix "s" $spec.name',
      '(split "o" $spec.name)._0',
      'semverCompare ">1" "1.2.0"',
      'toDate "2006-01-02" "2024-02-29" | dateModify "24h" | date "Jan 2"',
    ),
    specs: [FULL, { ...LEAST, name: 'straße 007' }],
  },
  {
    name: 'numbers',
    template: values(
      'add $spec.offset $spec.name 1',
      'div $spec.offset 4',
      'mod $spec.offset 2',
      'mul $spec.offset $spec.count',
      'int $spec.ratio',
      'min $spec.count 2',
      'round $spec.ratio 1',
      'until (int (min $spec.offset 2))',
      'untilStep 0 9 3',
      'seq 3',
      'le $spec.count 1',
    ),
  },
  {
    name: 'lists',
    template: values(
      'first $spec.zones',
      'last $spec.zones',
      'rest $spec.zones',
      'initial $spec.zones',
      'reverse $spec.zones',
      'sortAlpha $spec.zones',
      'without $spec.zones "a"',
      'has "a" $spec.zones',
      'prepend $spec.zones "z"',
      'compact (list "" $spec.note)',
      'chunk 2 $spec.zones',
      'join "," $spec.ports',
      'mustAppend $spec.ports 1',
    ),
    specs: [LEAST, FULL],
  },
  {
    name: 'maps',
    template: values(
      'dig "net" "cidr" "none" $spec',
      'get $spec.tags "team"',
      'hasKey $spec.net "open"',
      'pick $spec.tags "team"',
      'pluck "team" $spec.tags (dict "team" 1)',
      'mergeOverwrite (dict "a" (dict "c" 1)) (default dict $spec.free)',
      'coalesce $spec.note $spec.zones',
      'kindIs "slice" $spec.zones',
      'deepEqual $spec.zones (list "b" "a" "c")',
      'eq $spec.note nil',
      'fromYaml "a: [1]"',
      'deepCopy (dict "a" 1)',
    ),
  },
]

const OBSERVED = {
  db: { resource: live({ id: 'db-1', port: 5432, zones: ['b', 'a'] }), connection: { password: 'p' } },
}
const DB = `${head('db')}\n---\n`

const FEATURES: Case[] = [
  {
    name: 'reads of composed resources',
    template:
      DB +
      part(
        `  a: {{ $db.status.atProvider.port }}\n  b: {{ dig "status" "atProvider" "nope" "none" $db }}\n  c: {{ (getComposedConnectionDetails . "db").password }}\n  d: {{ .observed.resources.db.connectionDetails.password | b64dec }}\n  e: {{ (getResourceCondition "Ready" $db).Status | quote }}\n  f: {{ getResourceCondition "Synced" .observed.resources.db | toYaml | nindent 4 }}\n  g: {{ hasKey .observed.resources "db" }}\n  h:\n  {{- range $db.status.atProvider.zones }}\n  - {{ . }}\n  {{- end }}\n  i:\n  {{- range $key, $each := .observed.resources }}\n    {{ $key }}: {{ $each.resource.metadata.name }}\n  {{- end }}`,
        '{{- $db := getComposedResource . "db" }}',
      ),
    observed: OBSERVED,
    has: ['unquoted(db.status.atProvider.port)', 'unquoted(db.connection.password)'],
  },
  {
    name: 'readiness',
    template: `${SPEC}${head('a')}\n    ${READY}: "True"\n---\n${head('b')}\n    {{- if $spec.on }}\n    ${READY}: "False"\n    {{- end }}\n    own: x\n---\n${head('c')}\n    ${READY}: {{ ternary "True" "False" (eq $spec.size "small") | quote }}`,
    has: ['a.ready = true', 'if (this.spec.on) b.ready = false', "c.ready = this.spec.size === 'small'"],
  },
  {
    name: 'a kind that an if chooses',
    template: `${SPEC}{{- if $spec.on }}\napiVersion: a/v1\n{{- else }}\napiVersion: a/v2\n{{- end }}\nkind: Part\nspec: {}\nmetadata:\n  name: {{ $spec.size }}\n  labels:\n    size: {{ $spec.size }}\n  annotations:\n    {{ setResourceNameAnnotation (print "p-" $spec.size) }}`,
    lacks: ['addManifest'],
  },
  {
    name: 'a whole manifest that is data',
    template: `{{- range $key, $each := .desired.resources }}\n{{- $_ := set $each.resource "metadata" (dict "annotations" (dict "${NAME}" $key "${READY}" "True" "a" "b")) }}\n---\n{{ toYaml $each.resource }}\n{{- end }}`,
    desired: { early: { resource: { apiVersion: 'v1', kind: 'Part', spec: { a: 1 } } } },
  },
  {
    name: "the XR's status is merged with that of earlier steps and documents",
    template: `${SPEC}${XR_HEAD}\nstatus:\n  net: {{ toJson (dict "b" $spec.count) }}\n  own:\n    a: 1\n{{- range $i, $_ := $spec.ports }}\n---\n${XR_HEAD}\nstatus:\n  own:\n    p{{ $i }}: {{ . }}\n    last: {{ . }}\n{{- end }}`,
    desiredXr: { resource: { status: { net: { a: 1 }, kept: true } } },
  },
  {
    name: 'connection details, conditions and context',
    template: `${SPEC}${DB}${META}\nkind: CompositeConnectionDetails\ndata:\n  user: {{ b64enc "admin" }}\n  password: {{ .observed.resources.db.connectionDetails.password }}\n---\n${META}\nkind: ClaimConditions\nconditions:\n- type: Big\n  status: {{ ternary "True" "False" (eq $spec.size "large") | quote }}\n  reason: Size\n  target: CompositeAndClaim\n{{- range $spec.ports }}\n- {type: Port{{ . }}, status: "True", reason: Open, message: "{{ . }}"}\n{{- end }}\n---\n${META}\nkind: Context\ndata:\n  shared: {b: {{ $spec.count }}, c: {{ toJson .context.shared }}}\n  apiextensions.crossplane.io/environment:\n    zone: z`,
    observed: OBSERVED,
    context: { shared: { a: 1 }, 'apiextensions.crossplane.io/environment': { region: 'eu' } },
    has: [
      "this.connection.user = 'admin'",
      'this.connection.password = db.connection.password',
      "this.environment.zone = 'z'",
    ],
  },
  {
    name: 'the environment',
    template: part(
      '  a: {{ $env.region }}\n  b: {{ $env.nope | default "x" }}',
      '{{- $env := index .context "apiextensions.crossplane.io/environment" }}',
    ),
    context: { 'apiextensions.crossplane.io/environment': { region: 'eu' } },
    has: ['this.environment.region'],
  },
  {
    name: 'extra resources',
    template: `${SPEC}${META}\nkind: ExtraResources\nrequirements:\n  one: {apiVersion: v1, kind: Part, namespace: n1, matchName: "p-{{ $spec.name }}"}\n  many:\n    apiVersion: v1\n    kind: Part\n    matchLabels:\n      size: {{ $spec.size }}\n{{- range $i, $found := getExtraResources . "many" }}\n---\n${head('p{{ $i }}')}\nspec:\n  a: {{ $found.resource.status.atProvider.id }}\n  b: {{ (index $.extraResources.one.items 0).resource.metadata.name }}\n{{- end }}`,
    specs: [LEAST],
    required: {
      one: [live({}, { apiVersion: 'v1', metadata: { name: 'p-a', namespace: 'n1' } })],
      many: [live({ id: 'x' }, { apiVersion: 'v1', metadata: { name: 'b', labels: { size: 'small' } } })],
    },
    has: ["this.requireds.many('v1', 'Part', { labels: { size"],
  },
]

export const CASES = [...LANGUAGE, ...FUNCTIONS, ...FEATURES]
