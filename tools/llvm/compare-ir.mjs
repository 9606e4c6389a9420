/** Compares IR as text, comments aside. */

/** The lines of `text` without comments, trailing blanks and empty lines. */
export function codeLines(text) {
  return text
    .split('\n')
    .map((line) => (line.includes(';') ? line.replace(/("[^"]*")|;.*/g, '$1') : line).trimEnd())
    .filter((line) => line !== '');
}

/** Throws, with the first lines that differ, unless the two texts have the same code. */
export function requireSameIr(expected, actual, what = 'the text changed') {
  const want = codeLines(expected);
  const got = codeLines(actual);
  let line = 0;
  while (line < want.length && want[line] === got[line]) line++;
  if (line === want.length && line === got.length) return;

  const [wanted = '(the end)', found = '(the end)'] = [want[line], got[line]];
  let column = 0;
  while (wanted[column] === found[column] && column < wanted.length) column++;
  const start = column > 200 ? column - 100 : 0;
  throw new Error(`${what}\n- ${wanted.slice(start, start + 300)}\n+ ${found.slice(start, start + 300)}`);
}
