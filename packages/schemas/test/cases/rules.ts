// CEL rules, each with values that keep it and values that break it. e2e/api-server holds them to a real API server.

const text = { type: 'string', maxLength: 64 }
const integer = { type: 'integer' }
const list = (items, more = {}) => ({ type: 'array', maxItems: 8, items, ...more })
const object = (properties) => ({ type: 'object', properties })
const map = { type: 'object', maxProperties: 8, additionalProperties: text }
const range = object({ min: integer, max: integer })
const set = list(text, { 'x-kubernetes-list-type': 'set' })

/** The schema, the rule, values that are accepted, and values that are refused. */
export const RULES = [
  [range, 'self.min <= self.max', [{ min: 1, max: 1 }], [{ min: 2, max: 1 }, { min: 1 }]],
  [range, '!has(self.min) || self.min > 0', [{}, { min: 1 }], [{ min: 0 }]],
  [range, 'self.min > 0 || self.max > 0', [{ max: 1 }, { min: 1 }], [{ max: 0 }]],
  [range, 'has(self.min) != has(self.max)', [{ min: 0 }], [{}, { min: 0, max: 0 }]],
  [range, 'self.?min.orValue(5) > 1', [{}, { min: 2 }], [{ min: 1 }]],
  [range, 'self.max / self.min == 2', [{ min: 2, max: 5 }], [{ min: 0, max: 1 }]],
  [range, '[has(self.min), has(self.max)].exists_one(x, x)', [{ min: 1 }], [{}]],
  [range, '(has(self.min) ? 1 : 0) + (has(self.max) ? 1 : 0) <= 1', [{}], [{ min: 1, max: 1 }]],
  [object({ a: { ...integer, default: 3 } }), 'self.a == 3', [{}], [{ a: 1 }]],
  [object({ a: { ...text, nullable: true } }), '!has(self.a)', [{ a: null }], [{ a: '' }]],
  [object({ a: object({ b: text }) }), 'has(self.a.b)', [{ a: { b: '' } }], [{}, { a: {} }]],
  [object({ a: object({ b: text }) }), '!has(self.a.b)', [{ a: {} }], [{}]],
  [object({ a: object({ b: text }) }), 'has(self.?a.b)', [{ a: { b: '' } }], [{}, { a: {} }]],
  [
    object({ namespace: text, 'x-y': text }),
    'self.__namespace__ == self.x__dash__y',
    [{ namespace: 'a', 'x-y': 'a' }],
    [{ namespace: 'a', 'x-y': 'b' }],
  ],
  [object({ namespace: text }), "self.namespace != 'default'", [{ namespace: 'a' }], [{ namespace: 'default' }]],
  [
    object({ size: integer, matches: text }),
    "self.size > 1 && self.matches == 'matches('",
    [{ size: 2, matches: 'matches(' }],
    [{ size: 1, matches: '' }],
  ],
  [object({ a: set, b: set }), 'self.a == self.b', [{ a: ['x', 'y'], b: ['y', 'x'] }], [{ a: ['x'], b: ['y'] }]],
  [
    object({ a: list(text), b: list(text) }),
    'self.a == self.b',
    [{ a: ['x'], b: ['x'] }],
    [{ a: ['x', 'y'], b: ['y', 'x'] }],
  ],
  [
    set,
    "self == ['b', 'a']",
    [
      ['a', 'b'],
      ['b', 'a'],
    ],
    [['a'], ['a', 'c']],
  ],
  [
    set,
    "self != ['b', 'a']",
    [['a']],
    [
      ['a', 'b'],
      ['b', 'a'],
    ],
  ],
  [set, "['b', 'a'] == self", [['b', 'a']], [['a', 'b']]],
  [set, "self[0] == 'a' && (1.0 + 0.5) * 2.0 == 3.0", [['a', 'b']], [['b', 'a']]],
  [set, "size(self + ['a']) == 2", [['a', 'b'], ['b']], [['a']]],
  [set, "self.all(x, x + '\\n' != 'a\\n' && !(x in ['c']))", [['b']], [['a'], ['c']]],
  [
    object({ a: set, b: text }),
    "self.?b.orValue('') == '' ? has(self.a) : type(self.b) == string && quantity(self.b) == quantity('1k')",
    [{ a: [] }, { b: '1000' }],
    [{}, { b: '1' }],
  ],
  [
    list(
      list({ ...range, required: ['min'] }, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['min'] }),
    ),
    'self[0] == self[1]',
    [
      [
        [{ min: 1 }, { min: 2 }],
        [{ min: 2 }, { min: 1 }],
      ],
    ],
    [[[{ min: 1, max: 1 }], [{ min: 1, max: 2 }]]],
  ],
  [text, 'int(self) >= 0', ['0', '+1', '007'], ['', ' ', '0b1', '0o7', '0X1', '1.0']],
  [text, 'uint(self) >= 0u', ['0'], ['', '+1', '-1', '0b1']],
  [text, 'double(self) >= 0.0', ['1', '.5', '1e3', 'Inf'], ['', 'x', '0b1', '0x1']],
  [
    text,
    'timestamp(self).getFullYear() == 2020',
    ['2020-02-29T00:00:00Z', '2020-06-01T00:00:00.123456789+02:00'],
    [
      '2020-02-30T00:00:00Z',
      '2020-06-01T24:00:00Z',
      '2020-06-01 00:00:00Z',
      '2020-06-01T00:00:00.000',
      '2020-06-01',
      '',
    ],
  ],
  [text, 'int(timestamp(self)) == 60', ['1970-01-01T00:01:00Z'], ['1970-01-01T00:00:00Z']],
  [{ type: 'number' }, 'self * 2.0 > 3', [2, 1.75], [1, 1.5]],
  [integer, 'self % 2 == 0 && self in [2, 4]', [2], [3, 6]],
  [integer, 'double(self) / 2.0 > 1.0 && self < 9.5', [3], [2, 10]],
  [{ 'x-kubernetes-int-or-string': true }, "type(self) == int ? self > 1 : self == '50%'", [2, '50%'], [1, '2']],
  [{ type: 'boolean' }, 'self', [true], [false]],
  [text, 'self == oldSelf', ['a'], []],
  [text, 'size(self) == 2', ['😀é'], ['😀']],
  [text, "self.matches('^(?i)[[:alpha:]]+\\\\z')", ['aB'], ['a1', 'a\n']],
  [text, 'self.matches(r"^\\d+$") // matches(digits)', ['12'], ['1a']],
  [text, "matches(self, 'b')", ['abc'], ['ac']],
  [text, "self.startsWith('a') && self.endsWith('c') && !self.contains('x')", ['abc'], ['axc']],
  [text, "self.find('[0-9]+') == '12'", ['a12b3'], ['a']],
  [text, "self.findAll('a*') == ['', 'aa', '']", ['baac'], ['b']],
  [text, "self.findAll('[0-9]', 1) == ['1']", ['12'], ['21']],
  [text, "self.split('/', 2) == ['a', 'b/c']", ['a/b/c'], ['a/b']],
  [text, "self.split('.').all(part, part.size() <= 2)", ['ab.c', ''], ['abc.d']],
  [text, "self.split(':')[1] == 'b'", ['a:b'], ['a']],
  [text, "self.replace('a', '$&', 1) == '$&a'", ['aa'], ['a']],
  [text, "self.replace('', '-') == '-a-b-'", ['ab'], ['a']],
  [text, 'self.lowerAscii() == self', ['É'], ['A']],
  [text, 'self.trim() == self', ['a b'], [' a']],
  [text, "self.substring(1, 2) == 'b' && self.charAt(0) == '😀'", ['😀b'], ['😀', 'ab']],
  [text, "self.indexOf('b') == 1 && self.lastIndexOf('b') == 2", ['😀bb'], ['bb']],
  [text, 'int(self) > 5', ['6', '+7'], ['5', 'x', '']],
  [text, "self < 'b'", ['a', 'B'], ['b']],
  [{ ...text, format: 'byte' }, 'size(self) == 1', ['YQ=='], ['YWI=']],
  [
    { ...text, format: 'date-time' },
    "self < timestamp('2024-01-01T00:00:00Z')",
    ['2024-01-01T00:30:00+01:00'],
    ['2024-01-01T00:00:00Z'],
  ],
  [{ ...text, format: 'date' }, 'self.getFullYear() == 2024', ['2024-12-31'], ['2025-01-01']],
  [{ ...text, format: 'duration' }, "self <= duration('1h')", ['60m', '0', '-2h'], ['1h1s']],
  [text, "duration(self) >= duration('1m')", ['1.5m'], ['59s']],
  [
    text,
    "isQuantity(self) && quantity(self).isLessThan(quantity('1Gi'))",
    ['1G', '500m', '1e3'],
    ['1024Mi', '1GB', ''],
  ],
  [text, "quantity(self).add(1).compareTo(quantity('1500m')) == 0", ['0.5'], ['1', 'x']],
  [text, "quantity(self) == quantity('1Ki')", ['1024'], ['1k']],
  [text, 'quantity(self).asApproximateFloat() > 0.4', ['500m'], ['-1']],
  [text, 'isIP(self)', ['10.0.0.1', '::1'], ['10.0.0.01', '::ffff:1.2.3.4', 'fe80::1%eth0', '10.0.0']],
  [text, 'ip(self).family() == 6 && ip.isCanonical(self)', ['2001:db8::1'], ['2001:DB8::1', '1.1.1.1', 'x']],
  [text, 'ip(self).isGlobalUnicast()', ['10.0.0.1'], ['127.0.0.1', '224.0.0.1', '::', 'fe80::1', '255.255.255.255']],
  [text, 'ip(self).isLinkLocalMulticast()', ['224.0.0.1', 'ff02::1'], ['ff05::1', '224.0.1.1']],
  [text, 'isCIDR(self)', ['10.0.0.0/8', '10.0.0.1/8', '::/0'], ['10.0.0.0', '10.0.0.0/33', '10.0.0.0/08']],
  [
    text,
    "cidr('10.0.0.0/8').containsCIDR(self) && cidr(self).prefixLength() <= 24",
    ['10.1.0.0/16'],
    ['10.0.0.0/7', '11.0.0.0/16', '10.0.0.0/28'],
  ],
  [text, 'cidr(self) == cidr(self).masked() && string(cidr(self).ip()) != ""', ['10.0.0.0/8'], ['10.0.0.1/8']],
  [list(text), "self.all(ip, cidr('10.0.0.0/8').containsIP(ip) && ip.size() > 0)", [['10.0.0.1']], [['::1']]],
  [
    text,
    'isURL(self)',
    ['https://example.org/a?b', '/path', 'mailto:a@b', 'http://[::1]:80/'],
    ['example.org', '', 'https://a b/', 'https://a:b:c/', '/%zz'],
  ],
  [
    text,
    "url(self).getScheme() == 'https' && url(self).getHostname() == 'a.org' && url(self).getPort() == '1'",
    ['HTTPS://u@a.org:1/x'],
    ['https://a.org', 'x'],
  ],
  [text, "url(self).getQuery()['a'] == ['1', '2']", ['/?a=1&a=2'], ['/?a=1', '/']],
  [
    text,
    "isSemver(self) && semver(self).isGreaterThan(semver('1.2.3-rc.2'))",
    ['1.2.3', '1.2.3-rc.10', '1.10.0'],
    ['1.2.3-rc', 'v2.0.0', '1.2', '1.2.3-1'],
  ],
  [text, '!format.dns1123Label().validate(self).hasValue()', ['a-b'], ['a.b', 'A']],
  [text, "!format.named('qualifiedName').value().validate(self).hasValue()", ['a.org/B'], ['a/b/c']],
  [
    list(integer),
    'self.isSorted() && self.sum() < 10 && self.min() > 0 && self.max() < 6',
    [[1, 5]],
    [[2, 1], [], [5, 5]],
  ],
  [list(integer), 'self.indexOf(2) == 1', [[1, 2, 2]], [[2]]],
  [list(integer), 'self.filter(x, x > 1).map(x, x * 2) == [4]', [[1, 2]], [[1]]],
  [list(text), "self.join('-') == 'a-b' && (self + ['c']).size() == 3", [['a', 'b']], [[]]],
  [list(text), "sets.contains(['a', 'b'], self) && sets.intersects(self, ['a'])", [['a']], [['b'], ['a', 'c']]],
  [
    list(range),
    'self.all(a, self.exists_one(b, a.min == b.min))',
    [[{ min: 1 }, { min: 2 }]],
    [[{ min: 1 }, { min: 1 }]],
  ],
  [list(range), 'has(self[0].min)', [[{ min: 1 }]], [[{}], []]],
  [list(range), 'self.exists(each, each.min == 1)', [[{}, { min: 1 }]], [[{}]]],
  [map, "self.all(key, key.size() < 3 && self[key] != '')", [{ a: 'b' }, {}], [{ abc: 'd' }, { a: '' }]],
  [map, "'a' in self && self.a == 'x' && size(self) == 1", [{ a: 'x' }], [{}, { a: 'x', b: '' }]],
  [map, "!('constructor' in self) && self[?'a'].orValue('x') == 'x'", [{}], [{ constructor: '' }, { a: 'y' }]],
  [map, "self == {'a': 'b'}", [{ a: 'b' }], [{}]],
]

/** Rules that an API server takes, each with a value that breaks it, and that are said to be unchecked. */
export const UNSUPPORTED = [
  [map, "self.all(key, value, value != '')", { a: '' }],
  [text, "'%s!'.format([self]) == 'a!'", 'b'],
  [text, 'quantity(self).isInteger()', '1m'],
  [text, "url(self).getEscapedPath() == '/a'", '/b'],
  [text, "!self.contains('x') && isSemver(self, true)", 'a'],
]

/** A CRD whose spec has these fields. */
export function crdWith(kind, properties, more = {}) {
  const plural = `${kind.toLowerCase()}s`
  const schema = { openAPIV3Schema: object({ spec: { ...object(properties), ...more } }) }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.org` },
    spec: {
      group: 'example.org',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  }
}

/** One field for each rule: `f0`, `f1` and so on. */
export function fieldsFor(rules) {
  return Object.fromEntries(
    rules.map(([schema, rule], index) => [`f${index}`, { ...schema, 'x-kubernetes-validations': [{ rule }] }]),
  )
}

export function objectWith(kind, spec) {
  return { apiVersion: 'example.org/v1', kind, metadata: { name: 'one', namespace: 'default' }, spec }
}
