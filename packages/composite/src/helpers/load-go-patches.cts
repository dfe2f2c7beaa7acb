// CommonJS, because only a require() both waits for first use and is seen by bundlers.
export = (): typeof import('@crossweave/go-text/patches') => require('@crossweave/go-text/patches')
