import type { Command } from 'commander'

interface CommandEntry {
  summary: string
  /** The command's module adds its arguments, options, help and action. */
  load(): Promise<{ define(command: Command): void | Promise<void> }>
}

/** Every command, in the order of the help. A command's code is loaded only when it is the one asked for. */
export const commands: Record<string, CommandEntry> = {
  init: { summary: 'start a project', load: () => import('./commands/init.ts') },
  convert: { summary: 'turn patches or Go templates into a project', load: () => import('./commands/convert.ts') },
  types: { summary: 'generate TypeScript types from XRDs and CRDs', load: () => import('./commands/types.ts') },
  check: { summary: 'find mistakes in Compositions', load: () => import('./commands/check.ts') },
  render: { summary: 'run a pipeline once and print what it composes', load: () => import('./commands/render.ts') },
  simulate: { summary: 'create an XR, then delete it, with no cluster', load: () => import('./commands/simulate.ts') },
  explore: { summary: 'search for XRs and events that do harm', load: () => import('./commands/explore.ts') },
  graph: { summary: 'draw what depends on what', load: () => import('./commands/graph.ts') },
  diff: { summary: 'preview what a change does to live resources', load: () => import('./commands/diff.ts') },
  compare: { summary: 'search for a difference between two Compositions', load: () => import('./commands/compare.ts') },
  explain: { summary: 'say why a live XR is not Ready, or not gone', load: () => import('./commands/explain.ts') },
  bundle: { summary: 'turn a project into one Composition to apply', load: () => import('./commands/bundle.ts') },
  package: { summary: 'make a Configuration package from a folder', load: () => import('./commands/package.ts') },
  image: { summary: 'make a function package of your own code', load: () => import('./commands/image.ts') },
  call: { summary: 'send requests from files to one function', load: () => import('./commands/call.ts') },
  serve: { summary: "run one function's gRPC server", load: () => import('./commands/serve.ts') },
}
