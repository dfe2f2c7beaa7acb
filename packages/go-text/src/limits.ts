import { TemplateError } from './error.ts'

/** What one execution may use. Templates run on the only thread, so a runaway one must end soon. */
export interface Limits {
  /** Levels of blocks and template calls, and of the values that are walked inside them. */
  depth: number
  steps: number
  /** How much text a function may take or give for the price of one step. */
  bytesPerStep: number
  /** Of the output, and of any one string. */
  mebibytes: number
}

export const DEFAULT_LIMITS: Limits = { depth: 500, steps: 10_000_000, bytesPerStep: 16, mebibytes: 16 }

/** How deep a template's own syntax may nest. */
export const MAX_SYNTAX_DEPTH = 200

// Execution is synchronous, so one account serves the interpreter and every function that it calls.
let account: { limits: Limits; steps: number; depth: number } | undefined

/** Runs with a fresh account, unless one is open: a template that a function executes shares its caller's. */
export function withLimits<T>(limits: Limits, run: () => T): T {
  if (account) return run()
  account = { limits, steps: 0, depth: 0 }
  try {
    return run()
  } finally {
    account = undefined
  }
}

export function spend(steps: number): void {
  if (!account) return
  account.steps += steps
  if (account.steps > account.limits.steps) exceed(`stopped after ${account.limits.steps} steps`)
}

export function spendOnText(bytes: number): void {
  if (account) spend(bytes / account.limits.bytesPerStep)
}

/** Goes one level down, for a step. This also ends a walk over a value that holds itself. */
export function nested<T>(run: () => T): T {
  const open = account
  if (!open) return run()
  try {
    if (++open.depth > open.limits.depth) exceed(`nested more than ${open.limits.depth} deep`)
    spend(1)
    return run()
  } finally {
    open.depth--
  }
}

export function bounded(text: string): string {
  reserve(text.length)
  return text
}

/** Call before making a string whose length is known. */
export function reserve(bytes: number): void {
  const { mebibytes } = account?.limits ?? DEFAULT_LIMITS
  if (bytes > mebibytes * 2 ** 20) exceed(`the text is longer than ${mebibytes} MiB`)
}

/** Joins the text of each item, and stops as soon as it is too long. */
export function joinBounded<T>(items: Iterable<T>, separator: string, textOf: (item: T) => string): string {
  let text: string | undefined
  for (const item of items) text = bounded(text === undefined ? textOf(item) : text + separator + textOf(item))
  return text ?? ''
}

function exceed(problem: string): never {
  throw new TemplateError(problem, { overLimit: true })
}
