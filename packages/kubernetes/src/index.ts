export { type ClusterClient, type ClusterReader, connectCluster, connectReadOnly } from './cluster-client.ts'
export { type Connection, openConnection, type WatchEvent } from './connection.ts'
export { apiPath, type KindInfo } from './discovery.ts'
export type { ClusterOptions } from './kubeconfig.ts'
