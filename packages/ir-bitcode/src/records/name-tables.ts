/** Expands the compact lists in which this package keeps the names of codes. */

/** Each word has the code after that of the last, unless it gives its own: `0x10=ten eleven`. */
export function namesByCode(list: string, prefix = ''): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  let code = 0;
  for (const word of list.trim().split(/\s+/)) {
    const equals = word.indexOf('=');
    if (equals >= 0) code = Number(word.slice(0, equals));
    names[code++] = prefix + word.slice(equals + 1);
  }
  return names;
}

/** Makes a table when it is first asked for, so that start-up does not pay for it. */
export function lazily<T>(make: () => T): () => T {
  let table: T | undefined;
  return () => (table ??= make());
}
