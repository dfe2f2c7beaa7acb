import { Tree } from '@crossweave/tracking'

/** Resources, and the selectors of requirements. */
export const RESOURCE_TREE = new Tree(true, false)
/** The XR's status, and an Operation's output. */
export const REPORT_TREE = new Tree(true, true)
export const CONTEXT_TREE = new Tree(false, false)
