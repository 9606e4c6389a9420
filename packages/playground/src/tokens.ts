/** Splits a line of IR into the pieces that are coloured. It goes by shape, so it suits every dialect. */

const PATTERNS = {
  comment: /;.*/,
  label: /^(?:[-\w$.]+|"[^"]*"):/,
  local: /%(?:[-\w$.]+|"[^"]*")/,
  global: /@(?:[-\w$.]+|"[^"]*")/,
  metadata: /[!#][-\w$.]*/,
  string: /c?"[^"]*"?/,
  type: /(?:i\d+|void|half|bfloat|float|double|fp128|x86_fp80|ptr|label|metadata|token|addrspace|x)\b/,
  constant: /-?\d[\w.]*(?:[-+]\d+)?|(?:true|false|null|undef|poison|zeroinitializer|none)\b/,
  keyword: /[a-z_]\w*/,
  plain: /\s+|\w+|[^]/,
} as const;

export type TokenKind = keyof typeof PATTERNS;

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
}

const KINDS = Object.keys(PATTERNS) as TokenKind[];
const ANY_TOKEN = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind].source})`).join('|'), 'y');

/** The token that starts at `position`, which must be inside the line. */
export function tokenAt(line: string, position: number): Token {
  ANY_TOKEN.lastIndex = position;
  const match = ANY_TOKEN.exec(line)!;
  return { kind: KINDS[match.indexOf(match[0], 1) - 1], text: match[0] };
}

/** Their texts, joined, are the line. */
export function tokensOf(line: string): Token[] {
  const tokens: Token[] = [];
  for (let position = 0; position < line.length; position += tokens.at(-1)!.text.length) {
    tokens.push(tokenAt(line, position));
  }
  return tokens;
}
