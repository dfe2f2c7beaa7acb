import { decodeBase32, encodeBase32 } from '../encoding/base32.ts'
import { type Decoded, decodeBase64, encodeBase64 } from '../encoding/base64.ts'
import { marshalJson, unmarshalJson } from '../encoding/json.ts'
import { orElse } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { withMust } from './must.ts'

const PRETTY = { indent: '  ' }

export const ENCODINGS = {
  b64enc: func(['string'], encodeBase64),
  b64dec: func(['string'], (text) => bytesOrError(decodeBase64(text), 'base64')),
  b32enc: func(['string'], (bytes) => encodeBase32(paid(bytes))),
  b32dec: func(['string'], (text) => bytesOrError(decodeBase32(paid(text)), 'base32')),
  fromJson: func(['string'], (text) => orElse(() => unmarshalJson(paid(text), 'float64'), undefined)),
  mustFromJson: func(['string'], (text) => unmarshalJson(paid(text), 'float64')),
  toJson: func(['any'], (value) => orElse(() => marshalJson(value), '')),
  mustToJson: func(['any'], (value) => marshalJson(value)),
  toPrettyJson: func(['any'], (value) => orElse(() => marshalJson(value, PRETTY), '')),
  mustToPrettyJson: func(['any'], (value) => marshalJson(value, PRETTY)),
  ...withMust({ toRawJson: func(['any'], (value) => marshalJson(value, { raw: true })) }),
}

/** Sprig returns the error's text as if it were the result. */
function bytesOrError({ bytes, errorAt }: Decoded, encoding: string): string {
  return errorAt === undefined ? bytes : `illegal ${encoding} data at input byte ${errorAt}`
}

/** These take far longer than a step, and a byte of theirs than most. */
function paid(text: string): string {
  spend(50 + text.length / 2)
  return text
}
