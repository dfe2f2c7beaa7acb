import { afterEach, expect, test, vi } from 'vitest'
import { proxyFromEnvironment } from '../src/proxy.ts'

afterEach(() => vi.unstubAllEnvs())

// The rules are those of Go's package golang.org/x/net/http/httpproxy.
test.each([
  ['', 'api.example.org', true],
  ['', 'localhost:6443', false],
  ['', '127.0.0.2', false],
  ['', '[::1]:6443', false],
  ['*', 'api.example.org', false],
  ['example.org', 'example.org', false],
  ['other.org, EXAMPLE.org', 'api.example.org', false],
  ['example.org', 'notexample.org', true],
  ['.example.org', 'api.example.org', false],
  ['.example.org', 'example.org', true],
  ['*.example.org', 'api.example.org', false],
  ['*.example.org', 'example.org', true],
  ['example.org:443', 'api.example.org', false],
  ['example.org:443', 'api.example.org:6443', true],
  ['192.0.2.0/24', '192.0.2.7:6443', false],
  ['192.0.2.0/30', '192.0.2.7', true],
  ['192.0.2.0/99,192.0.2.0/,,', '192.0.2.7', true],
  ['192.0.2.7:6443', '192.0.2.7:6443', false],
  ['2.7', '192.0.2.7', true],
  ['2001:db8::/32', '[2001:db8::7]', false],
  ['2001:db8:0::7', '[2001:db8::7]', false],
  ['[2001:db8::7]:6443', '[2001:db8::7]:6443', false],
  ['[2001:db8::7]:6443', '[2001:db8::7]', true],
])('with NO_PROXY=%j, %s goes through the proxy: %s', (exceptions, host, isProxied) => {
  vi.stubEnv('HTTPS_PROXY', 'proxy.test:3128').stubEnv('NO_PROXY', exceptions).stubEnv('no_proxy', undefined)
  expect(proxyFromEnvironment(new URL(`https://${host}`))?.href).toBe(isProxied ? 'http://proxy.test:3128/' : undefined)
})
