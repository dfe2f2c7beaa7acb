import { manifestOf, parseValue } from '@crossweave/pipeline/files'

/** An XRD for the kind Thing, with a spec whose schema is given in YAML. */
export function xrdWith(spec: string, more = {}) {
  const schema = {
    openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', ...Object(parseValue(spec, 'spec')) } } },
  }
  const versions = [{ name: 'v1', served: true, referenceable: true, schema }]
  const names = { kind: 'Thing', plural: 'things' }
  const value = {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'things.example.org' },
  }
  return manifestOf({ ...value, spec: { group: 'example.org', names, versions, ...more } }, 'xrd.yaml')
}

/** Schemas that a plain generator gets wrong, each with specs that must be among those made. */
export const HARD = {
  bounds: {
    schema: `
      required: [size]
      properties:
        size: {type: integer, minimum: 10, maximum: 100, multipleOf: 5, exclusiveMaximum: true}
        ratio: {type: number, minimum: 0, maximum: 1}
        code: {type: string, minLength: 3, maxLength: 5}
        port: {x-kubernetes-int-or-string: true}
        note: {type: string, nullable: true}`,
    made: [
      { size: 10 },
      { size: 95 },
      { ratio: 0 },
      { ratio: 0.5 },
      { ratio: 1 },
      { port: 'http' },
      { port: 0 },
      { note: null },
      { note: '' },
    ],
  },
  patterns: {
    schema: `
      required: [id, at, range, uid]
      properties:
        id: {type: string, pattern: '^[A-Z]{2}-\\d{4,6}$'}
        at: {type: string, format: date-time}
        range: {type: string, format: cidr}
        uid: {type: string, format: uuid}
        version: {type: string, pattern: '^\\d+\\.\\d+$'}`,
    made: [{ version: '1.30' }],
  },
  collections: {
    schema: `
      required: [ports]
      properties:
        ports:
          type: array
          minItems: 2
          maxItems: 4
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [name]
          items: {type: object, required: [name], properties: {name: {type: string}, tls: {type: boolean}}}
        modes: {type: array, x-kubernetes-list-type: set, items: {type: string, enum: [read, write]}}
        tags: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: string, maxLength: 8}}
        values: {type: object, x-kubernetes-preserve-unknown-fields: true}
        manifest: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}`,
    made: [
      { modes: [] },
      { modes: ['read', 'write'] },
      { values: {} },
      { ports: [{}, {}, {}, {}] },
      { ports: [{ tls: false }, {}] },
    ],
  },
  alternatives: {
    schema: `
      required: [source]
      properties:
        source:
          type: object
          properties: {git: {type: string}, image: {type: string}, bucket: {type: string}}
          oneOf: [{required: [git]}, {required: [image]}, {required: [bucket]}]
        owner:
          type: object
          properties: {team: {type: string}, user: {type: string}}
          anyOf: [{required: [team]}, {required: [user]}]`,
    made: [{ source: { git: 'git-a' } }, { source: { image: 'nginx:1.27' } }, { source: { bucket: 'bucket-a' } }],
  },
  rules: {
    schema: `
      required: [engine, min, max, prefix]
      properties:
        engine: {type: string, enum: [mysql, oracle], x-kubernetes-validations: [{rule: self == oldSelf}]}
        licence: {type: string, maxLength: 20}
        min: {type: integer, minimum: 0, maximum: 50}
        max: {type: integer, minimum: 0, maximum: 90}
        disk: {type: integer, default: 20, x-kubernetes-validations: [{rule: self >= oldSelf}]}
        prefix: {type: string, maxLength: 30, x-kubernetes-validations: [{rule: "self.startsWith('acme-')"}]}
        backup: {type: boolean}
        days: {type: integer}
      x-kubernetes-validations:
      - rule: self.min < self.max
      - rule: (self.engine == 'oracle') == has(self.licence)
      - rule: "!has(self.backup) || !self.backup || (has(self.days) && self.days >= 7)"`,
    made: [
      { engine: 'oracle' },
      { engine: 'mysql' },
      { min: 50 },
      { min: 0 },
      { max: 90 },
      { backup: true, days: 7 },
      { days: 0 },
    ],
  },
}
