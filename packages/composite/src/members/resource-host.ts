import { EXTERNAL_NAME_ANNOTATION } from '@crossweave/resource'
import {
  Handle,
  type Host,
  isUnknown,
  labelOf,
  marked,
  opaque,
  operations,
  raw,
  shapeLabel,
  type Touch,
  Tracked,
  write,
} from '@crossweave/tracking'
import { RESOURCE_TREE } from '../pass.ts'
import type { Composed } from './composed.ts'
import { observedCondition, observedConditionsHost } from './conditions.ts'
import { describeType, givenOptions, method, typeArguments } from './hosts.ts'
import { EXTERNAL_NAME } from './observed.ts'
import { replace } from './outputs.ts'
import { RequiredHost } from './required-host.ts'

const READ_ONLY = new Set(['name', 'status', 'observed', 'conditions', 'connection', 'connectionBytes'])

const SETTINGS = new Set(['ready', 'autoReady', 'usages', 'unknownsFatal'])

/** A composed resource as a script sees it. */
export class ResourceHost implements Host {
  readonly notData = 'a resource is not data. Use one of its fields, such as metadata.name'

  constructor(readonly resource: Composed) {}

  get(key: string): unknown {
    const { resource } = this
    const { pass } = resource
    switch (key) {
      case 'spec':
        return operations.get(pass.t, resource.desired, key)
      case 'status':
        return resource.observed.field(key)
      case 'metadata':
        return this.#metadata()
      case 'name':
        return resource.key
      case 'observed':
        return resource.observed.whole()
      case 'desired':
        return resource.desired
      case 'externalName':
        resource.externalNameWasRead = true
        return this.#identity(this.#annotation(), EXTERNAL_NAME)
      case 'conditions':
        return observedConditionsHost(pass, resource.observed, resource)
      case 'connection':
        return resource.observed.connection('text')
      case 'connectionBytes':
        return resource.observed.connection('bytes')
      case 'ready':
        return resource.readReady()
      case 'autoReady':
      case 'usages':
      case 'unknownsFatal':
        return resource.settings?.[key]
      case 'addDependency':
        return method(pass, (args) => this.#addDependency(args))
      case 'setReadyCondition':
        return method(pass, ([type]) => {
          const status = observedCondition(resource.observed, String(raw(type) ?? 'Ready'), 'status')
          this.set('ready', raw(status) === true)
        })
      default:
        return operations.get(pass.t, resource.desired, key)
    }
  }

  set(key: string, value: unknown): void {
    const { resource } = this
    const { t } = resource.pass
    if (READ_ONLY.has(key)) {
      const advice = key === 'name' ? ". For the object's name, set metadata.name" : ''
      throw t.typeError(`Cannot set the ${key} of resource "${resource.key}", because it is read-only${advice}`)
    }
    if (SETTINGS.has(key)) {
      resource.settings = { ...resource.settings, [key]: value }
    } else if (key === 'desired') {
      this.assign(value)
    } else if (key === 'externalName') {
      operations.set(t, operations.reach(t, this.#metadata(), 'annotations'), EXTERNAL_NAME_ANNOTATION, value)
    } else {
      write(t, resource.desired, key, value)
    }
  }

  delete(key: string): void {
    this.set(key, marked(undefined, this.resource.pass.t.control))
  }

  call([first, second, ...options]: unknown[]): unknown {
    const { resource } = this
    const { pass } = resource
    const { t } = pass
    const { apiVersion, kind } = typeArguments(pass, first, second)
    this.#start()
    write(t, resource.desired, 'apiVersion', apiVersion)
    write(t, resource.desired, 'kind', kind)
    if (options.length > 0) {
      const { namespace, name } = givenOptions(pass, options, ['namespace', 'name'])
      operations.set(t, this.#metadata(), 'namespace', namespace)
      operations.set(t, this.#metadata(), 'name', name)
    }
    return resource.proxy
  }

  /** Replaces the resource by a whole manifest. */
  assign(manifest: unknown): void {
    const { resource } = this
    const { t } = resource.pass
    const other = t.shadowOf(raw(manifest))?.host
    if (other === this) return
    const content = other instanceof ResourceHost ? marked(other.resource.desired, labelOf(manifest)) : manifest
    if (!isUnknown(content) && (typeof raw(content) !== 'object' || Array.isArray(raw(content)))) {
      throw t.typeError(`Resource "${resource.key}" must be an object, and not ${describeType(raw(content))}`)
    }
    this.#start()
    replace(resource.pass, resource.desired, content)
    // An unknown manifest is still a resource that is wanted.
    if (shapeLabel(t, content).waiting && !resource.isComposed)
      write(t, resource.desired, 'kind', opaque(shapeLabel(t, content)))
  }

  contents(): unknown {
    return this.resource.desired
  }

  touch(path: readonly (string | null)[], how: Touch): void {
    const { resource } = this
    const { t } = resource.pass
    const [first, ...rest] = path
    if (first === undefined) {
      // A branch composes it afresh or removes it.
      if (resource.isOpen) operations.touch(t, resource.desired, [null], 'changed')
      if (resource.isOpen && resource.isComposed) resource.control = resource.control.join(t.control)
      else if (t.control.waiting) resource.perhaps = resource.perhaps.join(t.control)
      if (t.control.waiting)
        for (const key of Object.keys(resource.desired))
          if (key !== 'apiVersion' && key !== 'kind') this.touch([key], 'assigned')
      if (t.control.waiting && !resource.isComposed) operations.touch(t, resource.desired, [null], 'assigned')
    } else if (first === 'externalName') {
      operations.touch(t, resource.desired, EXTERNAL_NAME, how)
    } else if (!READ_ONLY.has(first as string) && !SETTINGS.has(first as string)) {
      operations.touch(t, resource.desired, first === 'desired' ? rest : path, how)
    }
  }

  written(): object {
    return this.resource.desired
  }

  #start(): void {
    const { resource } = this
    const { t } = resource.pass
    if (t.closed !== undefined) throw new Error(t.closed)
    // Starting afresh on a guess would take fields away.
    if (resource.isComposed) t.guess(t.control)
    resource.reset()
    resource.control = t.control.join(resource.keyLabel)
  }

  #metadata(): unknown {
    const { resource } = this
    const { t } = resource.pass
    let metadata = operations.get(t, resource.desired, 'metadata')
    if (metadata instanceof Handle) {
      const created = t.realm.object()
      t.shadows.set(created, RESOURCE_TREE.implied)
      t.reshape(created, metadata.label)
      resource.desired.metadata = metadata = created
    }
    const object = raw(metadata)
    if (typeof object === 'object' && object !== null) {
      t.ownShadow(object).intercept ??= (key, value) =>
        key === 'name' ? this.#identity(value, ['metadata', 'name']) : value
    }
    return metadata
  }

  #annotation(): unknown {
    const { t } = this.resource.pass
    const annotations = operations.get(t, operations.get(t, this.resource.desired, 'metadata'), 'annotations')
    return operations.get(t, annotations, EXTERNAL_NAME_ANNOTATION)
  }

  /** A name is the one written, or else the observed one. Either way, whoever uses it depends on the resource. */
  #identity(written: unknown, path: readonly (string | number)[]): unknown {
    const { observed } = this.resource
    const stands = raw(written) != null || (isUnknown(written) && this.resource.live === undefined)
    return stands ? marked(written, observed.root.at(path).label()) : observed.text(path)
  }

  #addDependency([other, ...field]: unknown[]): void {
    const { resource } = this
    const { t } = resource.pass
    const host = t.shadowOf(raw(other))?.host
    if (!(host instanceof ResourceHost || host instanceof RequiredHost || isUnknown(other))) {
      throw t.typeError(`addDependency takes a resource or a required object, and not ${describeType(raw(other))}`)
    }
    const subject = host instanceof ResourceHost ? host.resource : host instanceof RequiredHost ? host : undefined
    const condition = (): unknown => {
      if (subject === undefined) return other
      // `null` asks only that it exists.
      const given = field.length > 0 ? field[0] === null || field[0] : (subject.statedReady ?? subject.observedReady)
      if (labelOf(given).waiting) return given
      const satisfied = subject.observed.resource !== undefined && raw(given) !== false && raw(given) != null
      return satisfied ? true : new Tracked(undefined, subject.observed.readiness.label('waiting'))
    }
    resource.dependencies = [...(resource.dependencies ?? []), { subject, condition }]
  }
}
