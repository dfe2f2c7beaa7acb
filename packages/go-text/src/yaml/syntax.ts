import { type ParsedNode, parseAllDocuments } from 'yaml'
import { TemplateError } from '../error.ts'

/** Text that Go does not read as YAML either. The message quotes none of it. */
export class YamlError extends TemplateError {
  constructor(
    problem: string,
    readonly offset: number,
    refused?: string,
  ) {
    super(problem, { refused })
  }
}

export function parseYaml(text: string): ParsedNode | null {
  const [document] = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
  const [error] = document?.errors ?? []
  if (error) throw new YamlError(error.message, error.pos[0])
  return document?.contents ?? null
}
