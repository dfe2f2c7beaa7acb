/** Gives `undefined` for text that is not JSON. The parser's error would quote the text, which can hold a secret. */
export function parseJson(text: string) {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
