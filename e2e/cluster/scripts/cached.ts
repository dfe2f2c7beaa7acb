// Follows one ConfigMap to another, so that it takes three calls to get an answer.
export default class extends BaseComposite {
  compose() {
    this.ttl = 5
    const { cache } = this.spec.parameters
    const [pointer] = this.requireds.pointer('v1', 'ConfigMap', { labels: { cache, role: 'pointer' } })
    const sizes = this.requireds.sizes('v1', 'ConfigMap', { labels: { cache, role: pointer.data.to } })
    this.status.outputs = { size: sizes[0].data.size }
  }
}
