import type { StandIn } from './stand-in.ts'

interface Entry {
  /** The API group of the function's input. */
  inputGroup?: string
  load(): Promise<StandIn>
}

/** Each is loaded when it is first wanted. */
export const STAND_INS = {
  'function-auto-ready': {
    inputGroup: 'autoready.fn.crossplane.io',
    load: async () => (await import('./auto-ready/index.ts')).autoReady,
  },
  'function-environment-configs': {
    inputGroup: 'environmentconfigs.fn.crossplane.io',
    load: async () => (await import('./selecting/environment-configs.ts')).environmentConfigs,
  },
  'function-extra-resources': {
    inputGroup: 'extra-resources.fn.crossplane.io',
    load: async () => (await import('./selecting/extra-resources.ts')).extraResources,
  },
  'function-go-templating': {
    inputGroup: 'gotemplating.fn.crossplane.io',
    load: async () => (await import('./go-templating/index.ts')).goTemplating,
  },
  'function-patch-and-transform': {
    inputGroup: 'pt.fn.crossplane.io',
    load: async () => (await import('./patch-and-transform/index.ts')).patchAndTransform,
  },
  'function-sequencer': {
    inputGroup: 'sequencer.fn.crossplane.io',
    load: async () => (await import('./sequencer/index.ts')).sequencer,
  },
  'Resources mode': {
    load: async () => (await import('./resources-mode/index.ts')).resourcesMode,
  },
} satisfies Record<string, Entry>

export type StandInName = keyof typeof STAND_INS
