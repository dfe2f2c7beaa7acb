import {
  apiGroup,
  controllerOf,
  getField,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  metadataOf,
  type Reader,
} from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import type { Manifest } from '../files/manifest.ts'
import { keyWithin } from '../host/association.ts'
import type { Type } from '../host/catalog.ts'
import { connectionSecretKey } from '../host/connection.ts'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { identityOf, isSecret } from '../host/store.ts'
import { textAt } from '../json.ts'
import { boundTo, composedResources, fromCluster, ifReadable, referencesOf, XRD } from './composed.ts'

/** Finds what belongs to any XR among the objects that were given in files, or else in a cluster. */
export class Sources {
  /** The XRs that claims have, by identity. */
  readonly #claimed = new Map<string, Manifest>()
  readonly #byOwner = new Map<string, Manifest[]>()
  /** Connection Secrets, which no XR composes, by identity. */
  readonly #secrets = new Map<string, Manifest>()
  #definitions: Promise<KubeObject[] | undefined> | undefined

  constructor(
    files: readonly Manifest[],
    private readonly cluster: Reader | undefined,
  ) {
    for (const manifest of files) {
      const { value } = manifest
      const [owner, { annotations }] = [controllerOf(value), metadataOf(value)]
      if (getField(value, 'spec.claimRef')) this.#claimed.set(identityOf(keyOf(kubeObjectOf(manifest))), manifest)
      if (!annotations?.[KEY_ANNOTATION] && isSecret(value)) {
        this.#secrets.set(identityOf(keyOf(kubeObjectOf(manifest))), manifest)
      }
      if (owner) {
        const id = `${owner.kind} ${owner.name}`
        if (!this.#byOwner.get(id)?.push(manifest)) this.#byOwner.set(id, [manifest])
      }
    }
  }

  /**
   * The observed state of a live XR, or of a claim, whose XR is part of that. Undefined if it has resources, and there
   * is no telling what they are.
   */
  async observedOf(object: KubeObject): Promise<Manifest[] | undefined> {
    const bound = boundTo(object)
    if (!bound) return this.#resourcesOf(object)
    const given = this.#claimed.get(identityOf(bound))
    if (!given && !this.cluster) return undefined
    const xr = given ? kubeObjectOf(given) : await ignoreNotFound((this.cluster as Reader).get(bound))
    if (!xr) return []
    const resources = await this.#resourcesOf(xr)
    return resources && [given ?? fromCluster(xr), ...resources]
  }

  async #resourcesOf(xr: KubeObject): Promise<Manifest[] | undefined> {
    const { name, namespace } = xr.metadata
    const isNear = ({ value }: Manifest) => !namespace || metadataOf(value).namespace === namespace
    const given =
      this.#byOwner.get(`${xr.kind} ${name}`)?.filter((each) => isNear(each) && keyWithin(xr, each.value)) ?? []
    if (given.length === 0 && this.cluster) return (await composedResources(this.cluster, xr)).map(fromCluster)
    if (given.length === 0 && referencesOf(xr).length > 0) return undefined
    const keys = [xr, ...given.map(({ value }) => value as KubeObject)].flatMap(
      (each) => connectionSecretKey(each) ?? [],
    )
    return [...given, ...keys.flatMap((key) => this.#secrets.get(identityOf(key)) ?? [])]
  }

  /** The XRD that the cluster has for a kind, if it may be read. */
  async definitionOf({ apiVersion, kind }: Type): Promise<Manifest | undefined> {
    this.#definitions ??= this.cluster && ifReadable(this.cluster.list(XRD))
    const defines = (xrd: KubeObject) =>
      ['names', 'claimNames'].some((names) => textAt(xrd, ['spec', names, 'kind']) === kind) &&
      textAt(xrd, 'spec.group') === apiGroup(apiVersion)
    const xrd = (await this.#definitions)?.find(defines)
    return xrd && fromCluster(xrd)
  }
}
