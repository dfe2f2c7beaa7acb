import { afterAll, describe, expect, it } from 'vitest'
import { HEALTHY, open, request, script, start } from './support.ts'

const fn = open({ isolation: 'none' })
afterAll(fn.close)

describe('the input', () => {
  it('gives the script its parameters, and names the step in its logs', async () => {
    const composite = script("this.status.who = this.parameters.who; this.logger.info('hello')")
    const { status } = await fn.call({ composite, parameters: { who: 'World' }, step: 'greet' })
    expect(status).toEqual({ who: 'World' })
    expect(fn.logs).toContainEqual(expect.objectContaining({ msg: 'hello', step: 'greet' }))
  })

  it('takes a key with nothing after it as absent', async () => {
    const { status } = await fn.call({ composite: HEALTHY, parameters: null, inlined: null })
    expect(status).toEqual({ name: 'xr' })
  })

  it.each([
    [{ composite: HEALTHY, parameter: {} }, 'input.parameter: unknown field (the fields are apiVersion, kind,'],
    [{ composite: 7 }, 'input.composite: expected string, got number'],
    [{ composite: HEALTHY, parameters: ['a'] }, 'input.parameters: expected object, got array'],
    [{ composite: HEALTHY, kind: 'Usages' }, 'input.kind: expected Composite, got "Usages"'],
    [{ composite: HEALTHY, writeConnectionSecretToRef: { nam: 'a' } }, 'writeConnectionSecretToRef.nam: unknown field'],
    [{ composite: ' \n' }, "The step's input has no script"],
    [{}, "The step's input has no script"],
  ])('refuses %j', async (input, message) => {
    expect((await fn.call(input)).fatal).toContain(message)
  })

  it('must be there', async () => {
    expect((await fn.send({ observed: request('').observed })).fatal).toContain("The step's input has no script")
  })

  it('may hold a script of 2 MiB, and no more', async () => {
    const padded = (bytes) => `${HEALTHY}//${'x'.repeat(bytes - HEALTHY.length - 2)}`
    expect((await fn.call(padded(2 ** 21))).status).toEqual({ name: 'xr' })
    expect((await fn.call(padded(2 ** 21 + 1))).fatal).toContain('2097153 bytes, over the limit of 2 MiB')
  })
})

describe('inlined', () => {
  it('is refused without the flag, and the script does not run', async () => {
    const { fatal } = await fn.call({ inlined: 'code' }, { spec: { code: script("this.logger.info('ran')") } })
    expect(fatal).toContain('--allow-inlined')
    expect(fn.logs.map((line) => line.msg)).not.toContain('ran')
  })

  it("runs the script in the XR's spec", async () => {
    const { call, send } = start({ allowInlined: true })
    expect((await call({ inlined: 'code' }, { spec: { code: HEALTHY } })).status).toEqual({ name: 'xr' })
    expect((await call({ inlined: 'code', composite: HEALTHY })).fatal).toContain('has no script in spec.code')
    expect((await send({ input: { inlined: 'code' } })).fatal).toContain('in an Operation, use composite')
  })
})

describe('the options', () => {
  it.each([
    [{ modulePaths: ['no-such-folder'] }, 'The module path no-such-folder is not a folder'],
    [{ timeoutSeconds: 0 }, 'timeoutSeconds must be 0.1 or more, not 0'],
    [{ maxMemoryMiB: 16 }, 'must be 128 or more'],
    [{ maxWorkers: Number.NaN }, 'not NaN'],
    [{ watchModules: ['pods'] }, 'the kinds are configmaps, secrets'],
    [{ watchNamespaces: ['a'] }, '--watch-modules names neither'],
    [{ watchModules: ['secrets'], watchNamespaces: ['A B'] }, "is not a namespace's name"],
  ])('refuse %j', (options, message) => {
    expect(() => open(options)).toThrow(message)
  })
})
