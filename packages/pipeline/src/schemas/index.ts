export { type Definition, definitionsOf, kindsIn, unservedBy } from './definitions.ts'
export { restsOn } from './rests-on.ts'
export { nameProblem, scopeProblem } from './scope.ts'
export { checkWritten } from './written.ts'
