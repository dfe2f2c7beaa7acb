import type { FunctionRequest } from '@crossweave/proto'
import { checkDuration } from '../go/duration.ts'
import { anyMap, inputOf, readInput, text } from '../input.ts'
import { Refusal } from '../refusal.ts'

const INPUT = inputOf({ ttl: text, celHealthCheckCustomization: anyMap, celHealthCheckCustomizationFrom: text })

export function checkInput(request: FunctionRequest): void {
  const input = readInput(request, INPUT)
  checkDuration(input.ttl, ['ttl'])
  for (const field of ['celHealthCheckCustomization', 'celHealthCheckCustomizationFrom'] as const) {
    if (input[field]) throw new Refusal(`${field}, whose effect depends on a feature gate of the function`)
  }
}
