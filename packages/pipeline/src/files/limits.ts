/** The largest JSON file, which is also the largest request that a function accepts by default. */
export const MAX_JSON_BYTES = 64 * 2 ** 20

/** Parsing YAML takes far more time and memory than JSON, so its limit is lower. */
export const MAX_YAML_BYTES = 16 * 2 ** 20

/** How deeply maps and lists may nest. */
export const MAX_DEPTH = 200

/** How many values the aliases of one file may expand to. */
export const MAX_ALIASED_VALUES = 1_000_000
