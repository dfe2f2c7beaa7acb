// Some subnets, each of which copies a field of one required object.
export default class extends BaseComposite {
  compose() {
    const { cloud, source, count = 1, inScript, detached } = this.spec.parameters
    this.usages = inScript === true

    const { apiVersion, kind, name, namespace, path } = source
    const read = () =>
      path.reduce((value, step) => value[step], this.requireds.source(apiVersion, kind, { name, namespace })[0])
    for (let i = 0; i < count; i++) {
      this.resources[`subnet-${i}`](cloud, 'Subnet').spec.forProvider.source = detached ? 'none' : read()
    }
  }
}
