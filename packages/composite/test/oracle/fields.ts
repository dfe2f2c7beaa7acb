const PEERS = "this.requireds.peers('v1', 'ConfigMap', { labels: { role: 'peer' } })"

/**
 * The observed fields that programs read, with the values that each may turn out to have. `%` stands for the object
 * that holds the outputs, and `&` for the resource. The `tested` forms mean the same in plain Node as under the rule for
 * settled sources, also when the field never comes. The `untested` ones need it to exist.
 * A field with `only` belongs to that source, and is not one of its outputs. `peers` is a lookup by labels, which
 * Crossplane answers when it answers `net`.
 */
export const FIELDS = {
  ha: {
    values: [true, false],
    tested: {
      Guard: [
        '%.ha',
        '%.ha',
        '!%.ha',
        '%.ha === true',
        '%.ha ?? true',
        "~Object.hasOwn(%, 'ha')",
        '~({ ...% }).ha',
        '~(({ ha = true }) => ha)(%)',
      ],
    },
    untested: { Guard: ['~structuredClone(%).ha', "~get(%, 'ha')", '~Boolean(%.ha)'], Text: '~String(%.ha)' },
  },
  id: {
    values: ['one', 'id-2'],
    tested: {
      Guard: ['%.id', "%.id === 'one'", "typeof %.id === 'string'", "'id' in %"],
      Text: ["%.id ?? 'none'", "%.id?.toUpperCase() || 'none'"],
    },
    untested: {
      Guard: ["%.id.startsWith('id')", '~zod.string().min(4).safeParse(%.id).success'],
      Text: ['%.id', '`${%.id}/x`', '~zod.object({ id: zod.string() }).parse(%).id'],
    },
  },
  mode: {
    values: ['blue', 'green'],
    tested: { Guard: ["%.mode === 'blue'", "%.mode !== 'blue'"], Text: "%.mode || 'blue'" },
    untested: { Text: ['%.mode', '~({ blue: "one", green: "two" })[%.mode]'] },
  },
  port: {
    values: [0, 2],
    tested: { Guard: ['%.port', '%.port === 2'], Num: '%.port ?? 1' },
    untested: { Guard: ['%.port > 1', '%.port < 1'], Num: '%.port' },
  },
  zones: {
    values: [['x', 'z'], [], ['y']],
    tested: { Guard: ['%.zones?.length', "%.zones?.includes('x')"], List: '%.zones ?? []', Items: '%.zones ?? []' },
    untested: { Guard: '%.zones.length > 1', List: '%.zones', Items: ['%.zones', '%.zones'] },
  },
  tags: {
    values: [{ team: 'data' }, {}, { team: 'web', tier: 'gold' }],
    tested: { Guard: '%.tags?.tier', Map: '%.tags ?? {}', Text: "%.tags?.team ?? 'none'" },
    untested: { Map: '%.tags', Items: ['Object.keys(%.tags)', '~Object.values(%.tags)'] },
  },
  lb: {
    values: [{ host: 'one' }, { host: 'two' }],
    tested: { Guard: ['%.lb', "%.lb?.host === 'one'"], Text: "%.lb?.host ?? 'none'" },
    untested: { Text: ['%.lb.host', '%.lb?.host'] },
  },
  active: {
    values: ['b', 'd'],
    tested: { Box: "this.resources[%.active ?? 'b'].spec.forProvider" },
    untested: { Box: ['this.resources[%.active].spec.forProvider', '({ b: f, d: g })[%.active]'] },
  },
  peers: {
    values: [['x'], [], ['x', 'y']],
    only: 'net',
    tested: {
      Guard: `${PEERS}.length > 1`,
      Num: `${PEERS}.length`,
      List: `${PEERS}.map((peer) => peer.data.zone)`,
      Items: `${PEERS}.map((peer) => peer.metadata.name)`,
    },
  },
  externalName: {
    values: ['one', 'name-2'],
    only: 'a',
    tested: { Guard: ['&.externalName', "&.externalName === 'one'"], Text: "&.externalName ?? 'none'" },
    untested: { Text: '&.externalName' },
  },
  password: {
    values: ['secret-1', 'secret-2'],
    only: 'a',
    tested: { Guard: '&.connection.password', Text: '&.connection.password' },
  },
  Ready: {
    values: ['True'],
    tested: { Guard: ['&.conditions.Ready?.status', '&.conditions.Ready?.status !== true'] },
    ofComposed: { Guard: ['&.ready', '!&.ready'] },
  },
  Synced: { values: ['True'], only: 'a', tested: { Guard: '&.conditions.Synced?.status' } },
}

/** Two composed resources, and one that is required by name. */
export const SOURCES = {
  a: {
    resource: 'a',
    outputs: ['p', 'p', 'a.status.atProvider', 'a.observed.status.atProvider', 'this.resources.a.status.atProvider'],
  },
  c: { resource: 'c', outputs: ['c.status.atProvider'] },
  net: { resource: 'net[0]', outputs: ['net[0].status'], required: true },
}
