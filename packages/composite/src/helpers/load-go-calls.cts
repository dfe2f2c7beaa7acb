// CommonJS, because only a require() both waits for first use and is seen by bundlers.
export = (): typeof import('@crossweave/go-text/calls') => require('@crossweave/go-text/calls')
