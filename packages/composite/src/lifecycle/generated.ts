import { OWN_PREFIX } from '@crossweave/graph'
import type { Path } from '../reads.ts'

const PREFIX = 'generated~'

/** The key of the Secret that stores a generated value. */
export const generatedKey = (name: string): string => PREFIX + name

export const isGeneratedKey = (key: string): boolean => key.startsWith(PREFIX)

export const VALUE_KEY = 'value'
export const VALUE: Path = ['data', VALUE_KEY]

/** A digest of `rotateOn`. */
export const ROTATION: Path = ['metadata', 'annotations', `${OWN_PREFIX}rotation`]
