export { type Definition, definitionsOf, kindsIn } from './definitions.ts'
export { scopeProblem } from './scope.ts'
export { checkWritten } from './written.ts'
