export { buildImage, type ImageOptions } from './build-image.ts'
export { bundleAlone, bundleProgram } from './bundle-program.ts'
export { stageFunction } from './stage.ts'
