// CommonJS, because only a require() both waits for first use and is seen by bundlers. Few scripts need its 70 files.
export = (): typeof import('yaml') => require('yaml')
