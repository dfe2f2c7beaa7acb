// The database refers to the password, and the client has it in a URL. The script is careless with it, too.
export default class extends BaseComposite {
  compose() {
    const { cloud, namespace, edit, epoch } = this.spec.parameters
    this.ttl = 5
    this.status.outputs.edit = edit

    const password = this.generate('password', { length: 24, rotateOn: epoch, namespace })
    this.resources.database(cloud, 'Database').spec.forProvider.passwordSecretRef = password.secretRef
    this.resources.client(cloud, 'Database').spec.forProvider.url = `postgres://app:${password}@db`

    if (known(password) === undefined) return
    const careless = `the password is ${password}`
    this.logger.info(careless)
    this.events.info('Careless', careless)
    this.conditions.Careless('Careless', careless, true)
  }
}
