export { buildImage, type ImageOptions } from './build-image.ts'
export { bundleProgram } from './bundle-program.ts'
export { noticesFor } from './notices.ts'
export { stageFunction } from './stage.ts'
