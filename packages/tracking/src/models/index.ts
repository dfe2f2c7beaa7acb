import { modelArrayCallbacks } from './array-callbacks.ts'
import { modelArrays } from './arrays.ts'
import { modelCollections } from './collections.ts'
import { modelFunctions } from './functions.ts'
import { modelNode } from './node.ts'
import { modelObjects } from './objects.ts'
import { modelPromises } from './promises.ts'

const modelled = new WeakSet<object>()

/** Models the built-ins of a script's realm, and those of the main one, whose objects Node's modules return. */
export function installModels(scriptGlobal: typeof globalThis): void {
  if (!modelled.has(globalThis)) modelNode()
  for (const global of [scriptGlobal, globalThis]) {
    if (modelled.has(global)) continue
    modelled.add(global)
    modelArrays(global)
    modelArrayCallbacks(global)
    modelCollections(global)
    modelFunctions(global)
    modelObjects(global)
    modelPromises(global)
  }
}
