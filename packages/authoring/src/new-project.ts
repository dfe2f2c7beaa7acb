// What it takes to write a project. `convert` loads this entry, so it imports nothing heavy.
export { sampleXr } from './check/sample-xr.ts'
export { type InitOptions, type NewProject, writeProject } from './init/init-project.ts'
export { TARBALLS_FOLDER } from './init/tarballs.ts'
export { SCRIPTS, TEMPLATE } from './init/template.ts'
export { functionOf, INPUT_TYPES } from './our-functions.ts'
export { ROLLBACK_FOLDER, readRepository } from './repository/read-repository.ts'
export { isFolder } from './repository/walk.ts'
