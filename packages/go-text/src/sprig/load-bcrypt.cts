// CommonJS, because only a require() both waits for first use and is seen by bundlers. Few templates need it.
export = (): typeof import('bcryptjs') => require('bcryptjs')
