/** The fields of an XR's spec that Crossplane or a claim writes. Applying an edited file leaves them as they are. */
export const MACHINERY = [
  'crossplane',
  'claimRef',
  'compositionRef',
  'compositionRevisionRef',
  'resourceRefs',
  'writeConnectionSecretToRef',
]

/** Where an XR keeps the fields that Crossplane manages. */
export function machineryPath(legacy: boolean): string[] {
  return legacy ? ['spec'] : ['spec', 'crossplane']
}
