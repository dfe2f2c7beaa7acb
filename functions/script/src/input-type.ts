export const INPUT_API_VERSION = 'crossweave.fn.crossplane.io/v1alpha1'
export const INPUT_KIND = 'Composite'
