// Copies the ConfigMaps that are labelled for backup, and reports their names.
export default class extends BaseComposite {
  compose() {
    const { namespace } = this.parameters
    const originals = this.requireds.originals('v1', 'ConfigMap', { namespace, labels: { backup: 'true' } })
    for (const { metadata, data } of originals) {
      this.resources[metadata.name]('v1', 'ConfigMap', { namespace, name: `${metadata.name}-backup` }).data = data
    }
    this.output.copied = originals.map(({ metadata }) => metadata.name)
  }
}
