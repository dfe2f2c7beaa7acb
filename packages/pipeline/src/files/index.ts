export { formatPlace, InputError, type Place } from './input-error.ts'
export { type Manifest, manifestOf, parseManifests, parseValue } from './manifest.ts'
export { manifestFiles, onlyManifest, readManifest, readManifests, readText } from './read.ts'
export { toYaml } from './write.ts'
