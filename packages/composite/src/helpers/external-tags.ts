import type { JsonObject } from '@crossweave/proto'
import { externalTags as tagsOf } from '@crossweave/resource'
import type { ExternalTagsFunction } from '../api/index.ts'

export const externalTags: ExternalTagsFunction = (object) => tagsOf(object as JsonObject)
