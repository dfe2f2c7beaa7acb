import { existsSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, join } from 'node:path'
import type { Manifest } from '@crossweave/pipeline/files'
import { textAt } from '@crossweave/resource'
import { foldersUpFrom } from '../folders.ts'
import { fileReference, INPUT_GROUP, type ScriptStep } from '../steps.ts'

/** The annotation that lists, with commas between, the modules that the function provides at run time. */
export const EXTERNAL_ANNOTATION = `${INPUT_GROUP}/external`

const IMPORT =
  /(?:^[ \t]*(?:import|export)\b[\w$\s,*{}]{0,2000}?\bfrom|^[ \t]*import|\bimport\s*\()\s*['"]([^'"\n]+)['"]/gm

/** Whether a step names a file, or is an inline script that imports a file or a package installed in the project. */
export function needsBundling({ composite }: ScriptStep, manifest: Manifest): boolean {
  if (fileReference(composite)) return true
  return [...composite.matchAll(IMPORT)].some(([, specifier = '']) => {
    if (specifier.startsWith('.')) return true
    return !isExternal(specifier, manifest) && isInstalled(specifier, dirname(manifest.file))
  })
}

/** Whether the function provides a module, so that a bundle keeps the import. */
export function isExternal(specifier: string, manifest: Manifest): boolean {
  const listed = textAt(manifest.value, ['metadata', 'annotations', EXTERNAL_ANNOTATION])?.split(/[\s,]+/) ?? []
  const isProvided = (name: string) => name !== '' && (specifier === name || specifier.startsWith(`${name}/`))
  return isBuiltin(specifier) || specifier === '@crossweave/composite' || listed.some(isProvided)
}

function isInstalled(specifier: string, folder: string): boolean {
  const name = specifier.split('/').slice(0, specifier.startsWith('@') ? 2 : 1)
  return foldersUpFrom(folder).some((parent) => existsSync(join(parent, 'node_modules', ...name)))
}
