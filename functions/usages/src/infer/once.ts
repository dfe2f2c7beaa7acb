/** Remembers each object's answer for as long as the object lives, which is for one request. */
export function oncePer<Owner extends object, Answer>(find: (owner: Owner) => Answer): (owner: Owner) => Answer {
  const answers = new WeakMap<Owner, Answer>()
  return (owner) => {
    if (!answers.has(owner)) answers.set(owner, find(owner))
    return answers.get(owner) as Answer
  }
}

/** The same, for each object and key. */
export function oncePerKey<Owner extends object, Answer>(): (owner: Owner, key: string, find: () => Answer) => Answer {
  const answersOf = oncePer((_: Owner) => new Map<string, Answer>())
  return (owner, key, find) => {
    const answers = answersOf(owner)
    if (!answers.has(key)) answers.set(key, find())
    return answers.get(key) as Answer
  }
}
