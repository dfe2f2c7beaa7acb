// Writes down the owner of the ConfigMap that changed.
export default class extends BaseComposite {
  compose() {
    const { name, namespace } = this.watched.metadata
    this.resources.note('v1', 'ConfigMap', { namespace, name: `${name}-note` }).data.owner = this.watched.data.owner
  }
}
