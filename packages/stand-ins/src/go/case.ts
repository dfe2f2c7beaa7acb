// Go maps each character to one other, where JavaScript makes ß into SS and minds the end of a word.

export function upperCase(text: string): string {
  return text.replace(/./gsu, (character) => {
    const upper = character.toUpperCase()
    if ([...upper].length === 1) return upper
    // Greek letters with an iota below have a capital of their own, a fixed distance away.
    const distance = /[\u1f80-\u1f87\u1f90-\u1f97\u1fa0-\u1fa7]/.test(character)
      ? 8
      : /[\u1fb3\u1fc3\u1ff3]/.test(character)
        ? 9
        : 0
    return String.fromCharCode(character.charCodeAt(0) + distance)
  })
}

export function lowerCase(text: string): string {
  return text.replace(/./gsu, (character) => (character === 'İ' ? 'i' : character.toLowerCase()))
}
