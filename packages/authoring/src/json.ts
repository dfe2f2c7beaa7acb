export { isObject, listAt, type Path, textAt, valueAt } from '@crossweave/schemas'
