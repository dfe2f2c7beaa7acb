import { cpSync, writeFileSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { startApiServer } from '../../support/api-server.ts'
import { startFunction } from '../../support/function-process.ts'
import { CLOUD_CRDS, CLOUD_TYPES, provisionCloud } from './cloud.ts'
import { hostFeatures, registerFunction, startCrossplane, startGarbageCollector } from './crossplane.ts'
import { SCOPES, xrdFor } from './platform.ts'
import { startProvider } from './provider.ts'

/** Starts the cluster that all the tests share, and returns what stops it. */
export default async function setup(project) {
  if (
    Object.values(networkInterfaces())
      .flat()
      .some((address) => !address.internal)
  ) {
    throw new Error('Crossplane listens on every interface: use `npm run e2e:cluster`, which leaves it only loopback')
  }
  const server = await startApiServer()
  const { kube, access, folder, certificates } = server
  const daemons = []
  const stop = async () => {
    await Promise.all(daemons.map((daemon) => daemon.kill()))
    if (process.env.CLUSTER_LOGS)
      cpSync(folder, process.env.CLUSTER_LOGS, {
        recursive: true,
        filter: (path) => path === folder || path.endsWith('.log'),
      })
    await server.stop()
  }

  try {
    daemons.push(await startCrossplane(server))
    const { versions } = await kube.send('GET', '/apis/apiextensions.crossplane.io')
    const v2 = versions.some(({ version }) => version === 'v2')
    const scopes = v2 ? Object.keys(SCOPES) : ['legacy']
    await Promise.all([...CLOUD_CRDS, ...scopes.map((name) => xrdFor(SCOPES[name]))].map((each) => kube.define(each)))
    daemons.push(await startGarbageCollector(server))
    await startProvider(kube, CLOUD_TYPES, provisionCloud)
    for (const name of ['script', 'usages', 'status']) {
      const { port, logs, stop } = await startFunction(name, { tlsCertsDir: certificates })
      const saveLog = () =>
        writeFileSync(join(folder, `${name}.log`), logs.map((line) => JSON.stringify(line)).join('\n'))
      daemons.push({ kill: () => stop().then(saveLog) })
      await registerFunction(kube, `crossweave-${name}`, `127.0.0.1:${port}`)
    }
    project.provide('cluster', { access, folder, certificates, v2, scopes, ...hostFeatures() })
  } catch (error) {
    await stop()
    throw error
  }
  return stop
}
