/** The texts that `make(0)` to `make(count - 1)` return, joined. */
export function repeat(count, make, separator = '\n') {
  return Array.from({ length: count }, (_, index) => make(index)).join(separator);
}
