// Shorter ones, such as a port, would blot out innocent text.
const MIN_SECRET = 6

export function withoutSecrets(text: string, secrets: Iterable<string>): string {
  return [...secrets]
    .filter(({ length }) => length >= MIN_SECRET)
    .reduce((rest, secret) => rest.replaceAll(secret, '[withheld]'), text)
}
