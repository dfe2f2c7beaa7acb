// A step runs the class that has the name of its XR's kind.
export { Release } from './release.ts'
