// A chain of two lookups feeds a database, whose connection details become the XR's.
export default class extends BaseComposite {
  compose() {
    const { cloud, namespace, environment } = this.spec.parameters
    this.ttl = 10

    const pointer = this.requireds.pointer('apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig', {
      name: environment,
    })[0]
    const sizes = this.requireds.sizes('v1', 'ConfigMap', { labels: { sizes: pointer.data.sizes } })

    const database = this.resources.database(cloud, 'Database')
    database.spec.forProvider.size = Number(sizes[0].data.database)
    database.spec.writeConnectionSecretToRef = { name: 'database', namespace }

    if (this.spec.crossplane) this.connectionSecret = { name: 'app', namespace }
    this.connection.password = database.connectionBytes.password
    this.connection.url = `postgres://${database.connection.host}/app`
  }
}
