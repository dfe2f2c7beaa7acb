import type { YAMLError } from 'yaml'
import { MAX_DEPTH } from './limits.ts'

/** The parser describes its own state. This says what the author most likely did, given the line it stopped on. */
export function explainSyntaxError(error: YAMLError, line: string): string {
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'the file has an unresolved merge conflict'
  if (line.startsWith('```')) return 'the file has a Markdown code fence; remove this line'
  const slip = explainSlip(line.replace(/^ +/, ''))
  if (slip) return slip
  if (error.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return 'this line is indented with a tab; YAML needs spaces'
  if (error.code === 'RESOURCE_EXHAUSTION') return `values nest more than ${MAX_DEPTH} deep`
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY') {
    return 'invalid YAML: check the indentation here and on the next line, and quote any value that contains ": "'
  }
  if (error.code === 'MULTILINE_IMPLICIT_KEY')
    return 'invalid YAML: expected "key: value", with a space after the colon'
  return `invalid YAML: ${error.message.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}`
}

/** Slips that the parser may take for part of a key or a value, and so not refuse. */
export function explainSlip(text: string): string | undefined {
  if (/^(-?\u00a0|[\w./-]+:\u00a0)/.test(text)) return 'this line has a no-break space where YAML needs a plain one'
  if (/^(\/\/|\/\*) /.test(text)) return 'a comment must start with #, in JSON too'
  return undefined
}
