import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { interleave } from '../measure.mjs'
import { pathTo } from '../programs.mjs'

const API = 'bench.example.org/v1'
const RESOURCES = 300

/** Three levels of XRs: 5 regions, each a network of 12 resources and 4 services of 12 that need it. */
const SCRIPTS = {
  Platform: `
    for (let index = 0; index < 5; index++) {
      const region = this.resources[\`region-\${index}\`]('${API}', 'Region')
      region.spec = { region: \`region-\${index}\` }
      this.status.endpoints[\`region-\${index}\`] = region.status.endpoint
    }`,
  Region: `
    const network = this.resources.network('${API}', 'Network')
    network.spec = { region: this.spec.region }
    for (let index = 0; index < 4; index++) {
      const service = this.resources[\`service-\${index}\`]('${API}', 'Service')
      service.spec = { region: this.spec.region, vpcId: network.status.vpcId, subnetId: network.status.subnetId }
      if (index === 0) this.status.endpoint = service.status.endpoint
    }`,
  Network: `
    const { region } = this.spec
    const vpc = this.resources.vpc('ec2.example.org/v1', 'VPC')
    vpc.spec.forProvider = { region }
    for (let index = 0; index < 11; index++) {
      const subnet = this.resources[\`subnet-\${index}\`]('ec2.example.org/v1', 'Subnet')
      subnet.spec.forProvider = { region, vpcId: vpc.status.atProvider.id, cidrBlock: \`10.0.\${index}.0/24\` }
      if (index === 0) this.status.subnetId = subnet.status.atProvider.id
    }
    this.status.vpcId = vpc.status.atProvider.id`,
  Service: `
    const { region, vpcId, subnetId } = this.spec
    const group = this.resources.group('ec2.example.org/v1', 'SecurityGroup')
    group.spec.forProvider = { region, vpcId }
    const balancer = this.resources.balancer('ec2.example.org/v1', 'Balancer')
    balancer.spec.forProvider = { region, subnetId, securityGroupId: group.status.atProvider.id }
    for (let index = 0; index < 10; index++) {
      const instance = this.resources[\`instance-\${index}\`]('ec2.example.org/v1', 'Instance')
      instance.spec.forProvider = { region, subnetId, balancerArn: balancer.status.atProvider.arn }
    }
    this.status.endpoint = balancer.status.atProvider.dnsName`,
}

function composition(kind, body) {
  const composite = `export default class extends BaseComposite {\n  compose() {${body}\n  }\n}\n`
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  const pipeline = [
    { step: 'compose', functionRef: { name: 'crossweave-script' }, input },
    { step: 'protect', functionRef: { name: 'crossweave-usages' } },
  ]
  const spec = { compositeTypeRef: { apiVersion: API, kind }, mode: 'Pipeline', pipeline }
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: kind.toLowerCase() },
    spec,
  }
}

/** Writes the platform's files to a folder. */
function writePlatform(folder) {
  const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value))
  const [top, ...nested] = Object.entries(SCRIPTS).map(([kind, body]) => composition(kind, body))
  write('xr.json', { apiVersion: API, kind: 'Platform', metadata: { name: 'bench', namespace: 'bench' }, spec: {} })
  write('composition.json', top)
  write('nested.json', nested)
}

function countManaged({ resources, children }) {
  const own = Object.values(resources).filter(({ spec }) => spec.forProvider).length
  return Object.values(children).reduce((sum, child) => sum + countManaged(child), own)
}

/** Milliseconds from the start of a command to its exit, for a new platform of 300 managed resources in 31 XRs. */
export async function platform({ starts }) {
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
  const crossweave = async (command, ...flags) => {
    const args = [pathTo('../../packages/cli/bin/crossweave.js'), command, 'xr.json', 'composition.json']
    const options = { cwd: folder, maxBuffer: 2 ** 27 }
    return (await promisify(execFile)(process.execPath, [...args, '--include', 'nested.json', ...flags], options))
      .stdout
  }
  try {
    writePlatform(folder)
    const count = countManaged(JSON.parse(await crossweave('simulate', '--json')))
    if (count !== RESOURCES) throw new Error(`the platform has ${count} managed resources, and not ${RESOURCES}`)
    return await interleave([{ name: 'render' }, { name: 'simulate' }], starts, async ({ name }) => {
      const before = performance.now()
      await crossweave(name)
      return [performance.now() - before]
    })
  } finally {
    rmSync(folder, { recursive: true })
  }
}
