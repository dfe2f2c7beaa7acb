import { EXTERNAL_NAME_ANNOTATION } from '@crossweave/resource'
import {
  doubtAt,
  doubtOutput,
  type Host,
  imply,
  isUnknown,
  type Label,
  labelOf,
  marked,
  opaque,
  operations,
  raw,
  refusal,
  shapeLabel,
  Tracked,
  write,
} from '@crossweave/tracking'
import type { Setting } from '../pass.ts'
import { EXTERNAL_NAME } from '../reads.ts'
import type { Composed } from './composed.ts'
import { observedConditionsHost } from './conditions.ts'
import { describeType, givenOptions, method, typeArguments } from './hosts.ts'
import { lifecycleMethod, requireXr } from './lifecycle.ts'
import { replace } from './outputs.ts'
import { observedCondition } from './readiness.ts'
import { RequiredHost } from './required-host.ts'

const METHODS = new Set(['movedFrom', 'ignoreChanges', 'replaceOn'])

const READ_ONLY = new Set(['name', 'status', 'observed', 'conditions', 'connection', 'connectionBytes', ...METHODS])

const SETTINGS = new Set(['ready', 'autoReady', 'usages', 'unknownsFatal', 'protect'])

/** A composed resource as a script sees it. */
export class ResourceHost implements Host {
  readonly notData = 'a resource is not data. Use one of its fields, such as metadata.name'
  readonly copies = true
  readonly returnsItself = true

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
        if (resource.live !== undefined) pass.readBack.add(resource)
        return resource.observed.whole()
      case 'desired':
        return resource.desired
      case 'externalName':
        resource.externalNameWasRead = true
        return this.#externalName()
      case 'conditions':
        return observedConditionsHost(pass, resource.observed)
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
      case 'protect':
        return resource.settings?.protect
      case 'movedFrom':
      case 'ignoreChanges':
      case 'replaceOn':
        return lifecycleMethod(resource, key)
      case 'addDependency':
        return method(pass, (args) => this.#addDependency(args), {
          doubtCall(label) {
            resource.control = resource.control.join(label.doubts())
          },
        })
      case 'setReadyCondition':
        return method(
          pass,
          ([type]) => {
            const status = observedCondition(resource.observed, String(raw(type) ?? 'Ready'), 'status')
            this.set('ready', marked(raw(status) === true, pass.t.control.join(status.label.only('flapping'))))
          },
          { doubtCall: (label) => this.#doubtSetting('ready', label) },
        )
      default:
        return operations.get(pass.t, resource.desired, key)
    }
  }

  set(key: string, value: unknown): void {
    const { resource } = this
    const { t } = resource.pass
    if (READ_ONLY.has(key)) {
      const advice =
        key === 'name' ? ". For the object's name, set metadata.name" : METHODS.has(key) ? `. Call it: ${key}(…)` : ''
      throw t.typeError(`Cannot set the ${key} of resource "${resource.key}", because it is read-only${advice}`)
    }
    if (key === 'protect' && raw(value)) requireXr(resource.pass, key)
    if (key === 'protect' && raw(value) != null && typeof raw(value) !== 'boolean' && !labelOf(value).waiting)
      throw refusal(t, `protect must be true or false, and not ${describeType(raw(value))}`)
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
    resource.start()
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
    resource.start()
    replace(resource.pass, resource.desired, content)
    // An unknown manifest is still a resource that is wanted.
    if (shapeLabel(t, content).waiting && !resource.isComposed)
      write(t, resource.desired, 'kind', opaque(shapeLabel(t, content)))
  }

  contents(): unknown {
    return this.resource.desired
  }

  doubtWrite(key: string | undefined, label: Label): void {
    const { resource } = this
    const { t } = resource.pass
    if (key === undefined) doubtOutput(t, resource.desired, undefined, label)
    else if (key === 'desired') resource.doubt(label)
    else if (key === 'externalName') doubtAt(t, resource.desired, EXTERNAL_NAME, label)
    else if (SETTINGS.has(key)) this.#doubtSetting(key as Setting, label)
    else if (!READ_ONLY.has(key)) doubtOutput(t, resource.desired, key, label)
  }

  doubtCall(label: Label): void {
    this.resource.doubt(label)
  }

  #doubtSetting(key: Setting | 'ready' | 'protect', label: Label): void {
    const { resource } = this
    const current = key === 'ready' ? resource.statedReady : resource.settings?.[key]
    if (label.unsure) resource.settings = { ...resource.settings, [key]: marked(current, label) }
  }

  #metadata(): unknown {
    const { resource } = this
    const { t } = resource.pass
    if (!Object.hasOwn(resource.desired, 'metadata')) imply(t, resource.desired, 'metadata')
    const metadata = operations.get(t, resource.desired, 'metadata')
    const object = raw(metadata)
    if (typeof object === 'object' && object !== null) {
      t.ownShadow(object).intercept ??= (key, value) =>
        key === 'name' ? this.#identity(value, ['metadata', 'name']) : value
    }
    return metadata
  }

  #externalName(): unknown {
    const { t } = this.resource.pass
    const annotations = operations.get(t, operations.get(t, this.resource.desired, 'metadata'), 'annotations')
    const written = operations.get(t, annotations, EXTERNAL_NAME_ANNOTATION)
    // Unlike a name, it can change while the resource is live.
    return marked(this.#identity(raw(written) === '' ? undefined : written, EXTERNAL_NAME), labelOf(written).doubts())
  }

  /** A name is the one written, or else the observed one. Either way, whoever uses it depends on the resource. */
  #identity(written: unknown, path: readonly (string | number)[]): unknown {
    const { observed, live, pass, key } = this.resource
    // Under `replaceOn`, what is written may be the name of a replacement that is not in service yet.
    const stands =
      live === undefined
        ? raw(written) != null || isUnknown(written)
        : raw(written) != null && !(pass.view.isPinned(key) && live.resource.at(...path))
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
