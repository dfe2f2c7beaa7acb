import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { basename, dirname, join, relative } from 'node:path'

/** The libraries that nearly every run needs. The rest are large, or run programs, and stay where they are installed. */
const INLINED = /^(@crossweave\/|(commander|yaml|zod|re2js|lru-cache|prettier)(\/|$))/

/** What `convert` loads late, and from the plain modules: it does not count in the time to write a project. */
const LATE = /^(\.\.\/actions\/compare-converted\.js|@crossweave\/authoring)$/

/** Leaves out what the bundled commands never reach: the other commands, and running scripts without a worker. */
export const withoutUnreached = (commands) => ({
  name: 'without-unreached',
  setup(build) {
    build.onResolve({ filter: /^\.\/(commands\/|script-runner\.js$)/ }, ({ path, kind }) => {
      if (kind === 'dynamic-import' && !commands.includes(basename(path, '.js'))) return { external: true }
    })
    build.onResolve({ filter: LATE }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined))
  },
})

/** A bundled module still finds its neighbours and its dependencies from the place where its package is installed. */
export const inPlace = {
  name: 'in-place',
  setup(build) {
    build.onResolve({ filter: /^[^./]/, namespace: 'file' }, ({ path, importer }) => {
      if (isBuiltin(path) || INLINED.test(path) || importer.includes('node_modules')) return undefined
      return { path: `${packageOf(importer).name} ${path}`, namespace: 'installed', pluginData: { path, importer } }
    })
    build.onLoad({ filter: /./, namespace: 'installed' }, ({ pluginData: { path, importer } }) => ({
      contents: `module.exports = require('node:module').createRequire(${urlOf(importer)})(${JSON.stringify(path)})`,
    }))
    build.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path }) => {
      if (path.includes('node_modules')) return undefined
      return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', () => urlOf(path)) }
    })
  },
}

/** An expression for the URL that a compiled module has once it is installed. Every package has a `dist/index.js`. */
function urlOf(file) {
  const { name, dist } = packageOf(file)
  const index = `require('node:url').pathToFileURL(require.resolve(${JSON.stringify(name)}))`
  return `new URL(${JSON.stringify(relative(dist, file))}, ${index}).href`
}

function packageOf(file) {
  let dist = dirname(file)
  while (basename(dist) !== 'dist') dist = dirname(dist)
  return { name: JSON.parse(readFileSync(join(dist, '../package.json'), 'utf8')).name, dist }
}
