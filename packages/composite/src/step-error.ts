/** A fault of the step as a whole, which has no line to point at. */
export class StepError extends Error {}
