export default class extends BaseComposite {
  compose() {
    this.resources.silent('readiness.example.org/v1', 'Silent').spec.on = true
    const reporting = this.resources.reporting('readiness.example.org/v1', 'Reporting')
    reporting.spec.on = true
    if (this.spec.parameters.told) reporting.ready = true
  }
}
