// Every field is made from `version`, so each edit shows which of them the script still decides.
export default class extends BaseComposite {
  compose() {
    const { cloud, namespace, edit, version, ignores } = this.spec.parameters
    this.ttl = 5
    this.status.outputs.edit = edit

    const app = this.resources.app('apps/v1', 'Deployment', { namespace })
    const labels = { app: 'web' }
    const containers = [{ name: 'web', image: `web:${version}`, args: [`${version}`] }]
    app.spec = {
      replicas: version,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    }
    // No kubelet serves this namespace.
    app.ready = true

    const database = this.resources.database(cloud, 'Database')
    database.spec.forProvider = { version, size: version, users: [{ name: 'app', version, limit: version }] }

    if (!ignores) return
    app.ignoreChanges('spec.replicas', 'spec.template.spec.containers[*].image')
    database.ignoreChanges('spec.forProvider.size', 'spec.forProvider.users[*].limit')
  }
}
