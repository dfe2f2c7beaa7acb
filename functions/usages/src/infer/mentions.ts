/** An identifier that a text may hold. */
export interface Mention {
  id: string
  /** The text goes on, and may be the longer name of something else. */
  isDoubtful?: boolean
}

/** The lookahead also finds an ARN inside another, as in an API Gateway's URI. */
const ARN = /(?=(arn:(?:[^\s"'\\,:]{0,64}:){4})([^\s"'\\,]{1,2048}))/g
const AWS_ID = /(?<![\w/:-])[a-z]+(?:-[a-z]+){0,3}-0[0-9a-f]{16}(?![\w/-])/g
const S3_URI = /s3a?:\/\/([a-z0-9.-]+)/g
/** GCP writes one path behind several hosts and API versions. */
const GCP_URL = /^[^\s]{0,80}\.googleapis\.com\/(?:[^/]+\/){0,2}?(projects\/\S+)$/
const GCP_MEMBER = /^serviceAccount:(\S+)$/

/** What a text that is no identifier itself may speak of. Each entry has one thing's readings, the likeliest first. */
export function mentionsIn(text: string, field: string): Mention[][] {
  const ids = [
    ...(text.match(AWS_ID) ?? []),
    ...[...text.matchAll(S3_URI)].map(([, bucket]) => `arn:aws:s3:::${bucket}`),
    GCP_URL.exec(text)?.[1],
    GCP_MEMBER.exec(text)?.[1],
    field === 'project' ? `projects/${text}` : undefined,
  ]
  return [
    ...[...text.matchAll(ARN)].map(([, head = '', resource = '']) => readingsOfArn(head, resource)),
    ...ids.flatMap((id) => (id && id !== text ? [[{ id }]] : [])),
  ]
}

/** An ARN also speaks of what it is a part of: an object's bucket, an index's table, a version's function. */
function readingsOfArn(head: string, resource: string): Mention[] {
  const wholes = [...resource.matchAll(/[/:]/g)].map(({ 0: separator, index }) => {
    const whole = resource.slice(0, index)
    // Some names have slashes: the parameter app/db is no part of the parameter app.
    return { id: head + whole, isDoubtful: separator === '/' && whole.includes('/') && !resource.endsWith('*') }
  })
  return [{ id: head + resource }, ...wholes.reverse()]
}
