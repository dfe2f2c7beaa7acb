const { existsSync, readFileSync } = require('node:fs')
const { join } = require('node:path')
const { Script } = require('node:vm')

const filename = join(__dirname, 'worker.cjs')
// It is not published, and V8 ignores one from another version.
const CACHE = join(__dirname, `worker.${process.platform}-${process.arch}.cache`)

const script = new Script(`(function (require, module) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(CACHE) ? readFileSync(CACHE) : undefined,
})
const worker = {}
script.runInThisContext()(require, worker)

if (require.main === module) worker.exports.answerCalls(JSON.parse(process.argv[2]))
else module.exports = { script, exports: worker.exports, CACHE }
