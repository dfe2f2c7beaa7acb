/**
 * Gives a realm a `Proxy.revocable` whose revoked proxies still tell their prototype. Every operation asks that of a value
 * to see if it is tracked, so a script could not even move one from place to place, as immer does.
 */
export const REVOCABLE = `{
  const { Proxy, TypeError, Reflect: { apply } } = globalThis
  Proxy.revocable = function revocable(target, handler) {
    let revoked = false
    const get = (_, name) => {
      if (revoked && name === 'getPrototypeOf') return undefined
      if (revoked) throw new TypeError("Cannot perform '" + name + "' on a proxy that has been revoked")
      const trap = handler[name]
      return trap == null ? undefined : (...args) => apply(trap, handler, args)
    }
    return { proxy: new Proxy(target, new Proxy({}, { get })), revoke: () => void (revoked = true) }
  }
}`
