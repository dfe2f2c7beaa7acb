import { large } from 'sizes'

export default class extends BaseComposite {
  compose() {
    this.status.outputs = { size: large }
  }
}
