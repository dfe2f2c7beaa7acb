import { expect, test } from 'vitest'
import { compatibleWith } from '../src/configuration/dependencies.ts'
import { installedName } from '../src/our-functions.ts'

const long = 'a'.repeat(50)

// Each name is what Crossplane's own code gives for that repository.
test.each([
  ['registry.example.com/acme/crossweave-usages', 'acme-crossweave-usages'],
  ['127.0.0.1:5000/crossweave-usages', 'crossweave-usages'],
  ['localhost/a.b/c__d--e', 'a-b-cd--e'],
  ['crossplane-contrib/function-kcl', 'crossplane-contrib-function-kcl'],
  ['docker.io/crossweave-usages', 'library-crossweave-usages'],
  ['docker.io/acme/own', 'acme-own'],
  [`a.io/${long}/crossweave-usages`, `${long}-crossweave-u`],
  [`a.io/${long}b/crossweave-usages`, `${long}b-crossweave`],
  [`a.io/${long}_b/crossweave-usages`, `${long}b-crossweave`],
])('%s is installed as %s', (repository, name) => {
  expect(installedName(repository)).toBe(name)
})

test.each([
  ['0.0.0', '>=v0.0.0, <v0.1.0'],
  ['0.9.3', '>=v0.9.3, <v0.10.0'],
  ['1.2.0', '>=v1.2.0, <v2.0.0'],
  ['1.0.0-rc.1', '>=v1.0.0-rc.1, <v2.0.0-0'],
])('version %s depends on functions of %s', (version, constraint) => {
  expect(compatibleWith(version)).toBe(constraint)
})
