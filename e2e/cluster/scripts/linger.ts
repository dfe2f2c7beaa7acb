// Composes nothing. While the stack is half built it says so and takes its time, to be killed in mid-call.
export default class extends BaseComposite {
  async compose() {
    // After a read of `observed`, the line would be logged only at the end.
    const exists = (key) => known(this.resources[key].metadata.name) !== undefined
    if (!exists('database') || exists('replica')) return
    this.logger.info(`half-way through ${this.spec.parameters.namespace}`)
    await new Promise((resolve) => setTimeout(resolve, 5000))
  }
}
