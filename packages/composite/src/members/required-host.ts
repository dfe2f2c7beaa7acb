import type { RequiredTarget, RequirementTarget } from '@crossweave/graph'
import type { Resource } from '@crossweave/proto'
import { awaitsStatus, findCondition, hasReadinessRule, isReady } from '@crossweave/resource'
import { expose, type Host, type Path } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { EXTERNAL_NAME } from '../reads.ts'
import { observedConditionsHost } from './conditions.ts'
import { Observed } from './observed.ts'
import type { Subject } from './subject.ts'

/** An object that a requirement found, as a script sees it. */
export class RequiredHost implements Host, Subject {
  readonly target: RequiredTarget | RequirementTarget
  readonly observed: Observed
  readonly proxy: object
  /** Nobody can state it: only a composed resource has a `ready` to set. */
  readonly statedReady = undefined

  constructor(
    private readonly pass: Pass,
    private readonly requirement: string,
    readonly resource: Resource,
    /** It was looked up by a secret, which its name may give away. */
    isSecret: boolean,
  ) {
    const text = (...path: string[]) => resource.resource.stringAt(...path) ?? ''
    const namespace = text('metadata', 'namespace')
    this.target = isSecret
      ? { requirement }
      : {
          apiVersion: text('apiVersion'),
          kind: text('kind'),
          ...(namespace && { namespace }),
          name: text('metadata', 'name'),
        }
    this.observed = new Observed(pass, this, resource)
    this.proxy = expose(pass.t, this)
  }

  get observedReady(): boolean {
    const { resource } = this.resource
    return hasReadinessRule(resource) ? isReady(resource) : this.#isReadyOrUnsaid
  }

  get #isReadyOrUnsaid(): boolean {
    const ready = findCondition(this.resource.resource, 'Ready')
    return ready === undefined || ready.status === 'True'
  }

  /** It has no status, as after a restore, although its kind may have one. */
  get isSilent(): boolean {
    return awaitsStatus(this.resource.resource)
  }

  isSettled(path: Path): boolean {
    return this.#isReadyOrUnsaid && !(path[0] === 'status' && this.isSilent)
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
