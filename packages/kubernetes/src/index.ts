export { type ClusterClient, type ClusterReader, connectCluster, connectReadOnly } from './cluster-client.ts'
export type { KindInfo } from './discovery.ts'
export { type ClusterOptions, loadKubeConfig } from './kubeconfig.ts'
