import type { RequiredTarget } from '@crossweave/graph'
import type { Resource } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'
import { expose, type Host } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { observedConditionsHost } from './conditions.ts'
import { EXTERNAL_NAME, Observed } from './observed.ts'
import type { Subject } from './subject.ts'

/** An object that a requirement found, as a script sees it. */
export class RequiredHost implements Host, Subject {
  readonly target: RequiredTarget
  readonly observed: Observed
  readonly proxy: object
  /** Nobody can state it: only a composed resource has a `ready` to set. */
  readonly statedReady = undefined

  constructor(
    private readonly pass: Pass,
    private readonly requirement: string,
    readonly resource: Resource,
  ) {
    const text = (...path: string[]) => resource.resource.stringAt(...path) ?? ''
    const namespace = text('metadata', 'namespace')
    this.target = {
      apiVersion: text('apiVersion'),
      kind: text('kind'),
      ...(namespace && { namespace }),
      name: text('metadata', 'name'),
    }
    this.observed = new Observed(pass, this, resource)
    this.proxy = expose(pass.t, this)
  }

  get observedReady(): boolean {
    const ready = findCondition(this.resource.resource, 'Ready')
    return ready === undefined || ready.status === 'True'
  }

  isSettled(): boolean {
    return this.observedReady
  }

  get(key: string): unknown {
    const { observed } = this
    switch (key) {
      case 'name':
        return this.requirement
      case 'observed':
        return observed.whole()
      case 'externalName':
        return observed.text(EXTERNAL_NAME)
      case 'conditions':
        return observedConditionsHost(this.pass, observed)
      case 'connection':
        return observed.connection('text')
      default:
        return observed.field(key)
    }
  }

  contents(): unknown {
    return this.observed.whole()
  }
}
