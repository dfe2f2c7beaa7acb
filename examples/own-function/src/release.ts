import { BaseComposite } from '@crossweave/composite'
import { classify } from './channel.ts'

export class Release extends BaseComposite {
  compose() {
    const { version, channel, series } = classify(this.spec.version)

    const settings = this.resources.settings('v1', 'ConfigMap')
    settings.data = { ...this.spec.settings, VERSION: version, CHANNEL: channel }

    // Only the cluster knows the uid, so this waits for the settings, and is deleted before them.
    const record = this.resources.record('v1', 'ConfigMap')
    record.data = { series, settingsUid: settings.observed.metadata.uid }

    this.status.channel = channel
  }
}
