import type { Event, Harm } from '@crossweave/cli/testing'
import { AWS, managed, patches, script, template, usage } from './compositions.ts'

const db = (forProvider = '', more = '') => managed('db', 'Instance', forProvider, more)
const when = (test: string, body: string) => `{{- if ${test} }}\n${body}\n{{- end }}\n`
const from = (field: string, more = {}) => ({
  patches: [{ type: 'FromCompositeFieldPath', fromFieldPath: field, toFieldPath: 'spec.forProvider.value', ...more }],
})
const IS_READY = 'eq (getResourceCondition "Ready" (dig "vpc" dict $seen)).Status "True"'
/** The id, or else the one that `db` has already. */
const KEPT = '{{- $kept := $id | default (dig "db" "resource" "spec" "forProvider" "vpcId" "" $seen) }}\n'
const SETTINGS = `---
apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements:
  settings: { apiVersion: v1, kind: ConfigMap, matchName: settings, namespace: team }
{{- $found := dig "settings" "items" list (.extraResources | default dict) }}
`
const configMap = (metadata: string, data = '{}') => `---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations: { gotemplating.fn.crossplane.io/composition-resource-name: notes, gotemplating.fn.crossplane.io/ready: "True" }
  ${metadata}
data: ${data}
`
const xrStatus = (status: string) => `---\napiVersion: example.org/v1\nkind: Store\nstatus:\n  ${status}\n`

/** Each has one fault, and must be reported with this harm. */
export const FAULTY: [name: string, harm: Harm, pipeline: object[]][] = [
  ['a guard on an id', 'deleted', template(when('$id', db('vpcId: {{ $id }}')))],
  ['a guard on readiness', 'deleted', template(when(IS_READY, db()))],
  ['a guard on existence', 'deleted', template(when('$vpc', db()))],
  ['a guard in one size alone', 'deleted', template(when('or $id (ne $spec.size "large")', db()))],
  [
    'a guard on a state',
    'deleted',
    template(
      when('has (dig "vpc" "resource" "status" "atProvider" "state" "available" $seen) (list "available")', db()),
    ),
  ],
  [
    'a guard on a connection detail',
    'deleted',
    template(when('dig "vpc" "connectionDetails" "password" "" $seen', db())),
  ],
  ['a guard on a requirement', 'deleted', template(SETTINGS + when('$found', db()))],
  ['a key from status', 'deleted', template(managed('db-{{ $id | default "new" }}', 'Instance'))],
  ['a key from a setting', 'deleted', template(managed('db-{{ $spec.size }}', 'Instance'))],
  ['a script that opts out of drafts', 'deleted', script(`if (known(vpc.status.atProvider.id)) ec2('db', 'Instance')`)],
  ['a fallback', 'changed', template(db('vpcId: {{ $id | default "pending" }}'))],
  ['a field under a guard', 'changed', template(db('{{ with $id }}vpcId: {{ . }}{{ end }}'))],
  [
    'a script with a fallback',
    'changed',
    script(`ec2('db', 'Instance', { vpcId: known(vpc.status.atProvider.id) ?? 'none' })`),
  ],
  [
    'a fallback for a connection detail',
    'changed',
    script(`vpc.spec.writeConnectionSecretToRef.name = 'vpc'; this.status.note = String(vpc.connection.key.length)
      this.resources.env('v1', 'Secret').stringData.key = known(vpc.connection.key) ?? 'none'`),
  ],
  ['a script that scales on readiness', 'changed', script(`ec2('db', 'Instance', { count: vpc.ready ? 3 : 0 })`)],
  ["a patch from the XR's status", 'changed', patches(from('status.id', { policy: { fromFieldPath: 'Required' } }))],
  [
    'keys by index',
    'changed',
    script(`(this.spec.zones ?? []).forEach((zone, i) => ec2(\`subnet-\${i}\`, 'Subnet', { zone }))`.replace(/^/, ';')),
  ],
  ['Usages in a circle', 'deletion-wedges', template(db() + usage('VPC', 'Instance') + usage('Instance', 'VPC'))],
  [
    'a Usage that outlives what it uses',
    'deletion-wedges',
    template(
      when('$spec.backup', db()) + when('or $spec.backup (hasKey $seen "vpc-uses-instance")', usage('Instance', 'VPC')),
    ),
  ],
  ['a random password', 'never-settles', template(db('token: {{ randAlpha 12 }}'))],
  ['a timestamp', 'never-settles', template(db('at: {{ now | date "2006-01-02T15:04:05Z" | quote }}'))],
  [
    'a counter in status',
    'never-settles',
    template(xrStatus('count: {{ add1 (dig "status" "count" 0 .observed.composite.resource) }}')),
  ],
  ['a resource made only while absent', 'never-settles', template(when('not (hasKey $seen "db")', db()))],
  ['a read through an optional object', 'fails', script(`ec2('db', 'Instance', { window: this.spec.backup.window })`)],
  ['a resource with no key', 'fails', template('---\napiVersion: v1\nkind: ConfigMap\n')],
  ['the first of no items', 'fails', template(db('zone: {{ index ($spec.zones | default list) 0 }}'))],
  [
    'a map that lacks an enum value',
    'fails',
    patches(from('spec.size', { transforms: [{ type: 'map', map: { small: 1, large: 3 } }] })),
  ],
  [
    'a refusal of an enum value',
    'fails',
    template(when('eq $spec.size "medium"', '{{ fail (printf "unknown size %s" $spec.size) }}')),
  ],
  [
    'a label that YAML reads as a number',
    'invalid',
    template(configMap('labels: { team: {{ $spec.team | default "none" }} }')),
  ],
  [
    'a label that grows too long',
    'invalid',
    template(configMap('labels: { owner: "{{ repeat 13 ($spec.team | default `a`) }}" }')),
  ],
  ['an optional field with no test', 'placeholder', template(db('team: {{ $spec.team }}'))],
  ['a status with no test', 'placeholder', template(db('vpcId: {{ $vpc.status.atProvider.id }}'))],
  [
    'a guard on one field and a read of another',
    'placeholder',
    template(
      when(
        'or $id (hasKey $seen "db")',
        db('{{ if $id }}arn: {{ (index $seen "vpc").resource.status.atProvider.arn }}{{ end }}'),
      ),
    ),
  ],
  [
    '%s of a number',
    'placeholder',
    patches(from('spec.replicas', { transforms: [{ type: 'string', string: { type: 'Format', fmt: '%s-copies' } }] })),
  ],
  ['a large number in text', 'placeholder', template(db('quota: "{{ $spec.bytes | default 1 | float64 }}B"'))],
  [
    'an object in text',
    'placeholder',
    script(`ec2('db', 'Instance', { note: \`backup \${this.spec.backup ?? ''}\` })`),
  ],
  ['default true', 'ignored-value', template(db('encrypted: {{ $spec.encrypted | default true }}'))],
  ['|| on a number', 'ignored-value', script(`ec2('db', 'Instance', { count: this.spec.replicas || 2 })`)],
  [
    'a Required patch from an optional field',
    'never-ready',
    patches(from('spec.team', { policy: { fromFieldPath: 'Required' } })),
  ],
  [
    'a Required patch from a misspelt status',
    'never-ready',
    patches(from('status.note', { policy: { fromFieldPath: 'Required' } })),
  ],
  ['no auto-ready', 'never-ready', template(db(), [])],
  [
    'resources that wait for each other',
    'never-ready',
    script(
      `const a = ec2('a', 'A'); a.spec.forProvider.b = ec2('b', 'B', { a: a.status.atProvider.id }).status.atProvider.id`,
    ),
  ],
  [
    'a selector with a slip',
    'never-ready',
    patches({}, { vpcIdSelector: { matchControllerRef: true, matchLabels: { role: 'mian' } } }),
  ],
  [
    'connection details with no Secret',
    'never-ready',
    script(`ec2('db', 'Instance', { note: vpc.connection.endpoint })`),
  ],
  ['readiness by annotation', 'ready-too-early', template(db('', 'gotemplating.fn.crossplane.io/ready: "True"'))],
  [
    'readiness by an id',
    'ready-too-early',
    patches({ readinessChecks: [{ type: 'NonEmpty', fieldPath: 'status.atProvider.id' }] }),
  ],
  [
    "a guard on the XR's own status",
    'ready-too-early',
    template(
      when(IS_READY, xrStatus('id: {{ $id }}')) +
        when('or (dig "status" "id" "" .observed.composite.resource) (hasKey $seen "db")', db()),
    ),
  ],
  [
    'the first of no conditions',
    'fails-while-waiting',
    template(when('$vpc', xrStatus('note: {{ (index $vpc.status.conditions 0).type }}'))),
  ],
]

/** Each does nothing that a cluster would suffer from. */
export const SOUND: [name: string, pipeline: object[]][] = [
  ['a script that throws', script(`if (!this.spec.backup) throw new RangeError('a backup is needed')`)],
  [
    'two names for one id',
    script(`const { id, vpcId } = vpc.status.atProvider; ec2('db', 'Instance', { vpcId: vpc.ready ? vpcId : id })`),
  ],
  ['a guard that keeps what is live', template(KEPT + when('$kept', db('vpcId: {{ $kept }}')))],
  [
    'a resource for an optional field',
    template(when('$spec.backup', db('{{ with $spec.backup.window }}window: {{ . }}{{ end }}'))),
  ],
  [
    'a refusal in so many words',
    template(when('and (eq $spec.size "large") (not $spec.backup)', '{{ fail "a large store needs a backup" }}')),
  ],
  [
    'a password that is kept',
    template(db('token: {{ dig "db" "resource" "spec" "forProvider" "token" (randAlpha 12) $seen }}')),
  ],
  [
    'a requirement that nobody supplied',
    template(
      SETTINGS.replace('matchName: settings', 'matchName: other') +
        db('cidr: {{ range $found }}{{ .resource.data.cidr }}{{ else }}{{ $spec.nothing }}{{ end }}'),
    ),
  ],
  ['code that says undefined', template(configMap('', '{ js: "if (x === undefined) return null" }'))],
  ['patches with a selector', patches(from('spec.size'), { vpcIdSelector: { matchControllerRef: true } })],
  [
    'a check of a state',
    patches({ readinessChecks: [{ type: 'MatchString', fieldPath: 'status.atProvider.state', matchString: 'UP' }] }),
  ],
  [
    'a script with guards and keys by value',
    script(
      `if (vpc.status.atProvider.id) for (const zone of this.spec.zones ?? []) ec2(zone, 'Subnet', { zone, count: this.spec.replicas ?? 2 })`,
    ),
  ],
  [
    'a script that refuses',
    script(`if (this.spec.replicas === 0) this.events.fatal('TooFew', 'replicas must not be 0')`),
  ],
  [
    'a script that replaces on purpose',
    script(
      `this.resources.db('rds.${AWS}', 'Instance').spec.forProvider.size = this.spec.size; this.resources.db.replaceOn('spec.forProvider.size')`,
    ),
  ],
]

export const NEEDS_REAL_VALUE = template(when('$id', xrStatus('note: {{ index (splitList "/" $id) 5 }}')))

const edit = (spec: object): Event[] => [{ type: 'edit', spec: { region: 'eu-west-1', ...spec } }]

/** The smallest histories of the faults that take a search more than a few. */
export const FOUND_LATE: Record<string, { spec?: object; events?: Event[] }> = {
  'a fallback for a connection detail': { events: [{ type: 'lose-connection', resource: 'vpc' }] },
  'a guard on existence': { events: [{ type: 'delete', resource: 'vpc' }] },
  'a guard in one size alone': { spec: { size: 'large' }, events: [{ type: 'restore' }] },
  'a key from a setting': { events: edit({ size: 'large' }) },
  'keys by index': { spec: { zones: ['a', 'b'] }, events: edit({ zones: ['b'] }) },
  'a Usage that outlives what it uses': { spec: { backup: { window: 'day' } }, events: edit({}) },
  'a random password': {},
  'a counter in status': {},
  'a resource made only while absent': {},
  'a map that lacks an enum value': { spec: { size: 'medium' } },
  'a refusal of an enum value': { spec: { size: 'medium' } },
  'a label that YAML reads as a number': { spec: { team: '123' } },
  'a label that grows too long': { spec: { team: 'sales' } },
  'a guard on one field and a read of another': {
    events: [{ type: 'stall', resource: 'vpc', at: 'unready', lacking: 'status.atProvider.arn' }, { type: 'create' }],
  },
  '%s of a number': { spec: { replicas: 2 } },
  'a large number in text': { spec: { bytes: 2_000_000 } },
  'an object in text': { spec: { backup: {} } },
  'readiness by annotation': { events: [{ type: 'stall', resource: 'db', at: 'silent' }, { type: 'create' }] },
  'readiness by an id': { events: [{ type: 'stall', resource: 'db', at: 'unready' }, { type: 'create' }] },
  'default true': { spec: { encrypted: false } },
  '|| on a number': { spec: { replicas: 0 } },
}
