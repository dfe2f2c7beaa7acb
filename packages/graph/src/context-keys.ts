/** Starts every context key and requirement name that belongs to our steps. Scripts see none of them. */
export const OWN_PREFIX = 'crossweave.fn.crossplane.io/'

export const isOwnKey = (key: string): boolean => key.startsWith(OWN_PREFIX)

/** The `Graph` that the steps so far have published. */
export const GRAPH_KEY = `${OWN_PREFIX}graph`

/** With `--render-unknowns`, each held resource by its key, with text in place of each unknown. */
export const HELD_KEY = `${OWN_PREFIX}held`

/** One entry for each step so far that makes Usages. See steps.ts. */
export const STEPS_KEY = `${OWN_PREFIX}protecting-steps`

/** How many steps so far have named their secret values in the graph. See secrets.ts. */
export const TRACING_STEPS_KEY = `${OWN_PREFIX}tracing-steps`

/** What a step that may be called again found under the keys above. See repeat.ts. */
export const REPEAT_KEY = `${OWN_PREFIX}repeat`

/** A digest of what a step asked for in its previous call. The runner writes it, for hosts before v2.2. */
export const ASKED_KEY = `${OWN_PREFIX}asked`

/** The kinds of earlier steps' required resources that only their objects showed to be updatable. */
export const UPDATABLE_KINDS_KEY = `${OWN_PREFIX}updatable-kinds`

/** Crossplane's key for the environment, which function-environment-configs fills. */
export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'

/** Where function-extra-resources puts what it found. */
export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'
