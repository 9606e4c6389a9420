/**
 * All of the user's work, and the two forms in which it is stored: JSON in the browser, and that JSON, deflated, in a
 * link. Both must open in every later release, so a release may add optional keys but changes the meaning of none.
 */
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';

/** Firefox takes no longer address. */
const LONGEST_LINK = 1_000_000;
/** In bytes. A short link could otherwise inflate to a gigabyte. */
const LARGEST_SESSION = 64 * 2 ** 20;
const INFLATED_AT_A_TIME = 4096;
const VERSION = 1;

export interface Session {
  readonly name: string;
  readonly text: string;
  /** The bitcode or container that the text was printed from. */
  readonly original: Uint8Array | undefined;
  /** The entry of the menu that it came from, or ''. */
  readonly example: string;
  readonly pipeline: string;
  /** What the result is converted to, or ''. */
  readonly dialect: string;
  readonly launchFile: string;
  readonly view: string;
}

const optionalText = z.prefault(z.string(), '');
const stored = z.object({
  version: z.literal(VERSION),
  name: z.string(),
  text: z.string(),
  original: z.optional(z.string()),
  example: optionalText,
  pipeline: optionalText,
  dialect: optionalText,
  launchFile: optionalText,
  view: optionalText,
});

export function sessionToJson(session: Session): string {
  return JSON.stringify({ version: VERSION, ...session, original: session.original && toBase64(session.original) });
}

/** Throws if the text is not a session. */
export function sessionFromJson(json: string): Session {
  const { version: _version, original, ...rest } = stored.parse(JSON.parse(json));
  return { ...rest, original: original === undefined ? undefined : fromBase64(original) };
}

/** The part of an address from `#` on, which a browser sends to no server. Throws if the work is too large. */
export function sessionToFragment(session: Session): string {
  const bytes = strToU8(sessionToJson(session));
  const fragment = bytes.length <= LARGEST_SESSION && `#v${VERSION}.${toBase64(deflateSync(bytes))}`;
  if (!fragment || fragment.length > LONGEST_LINK)
    throw new Error('This is too large for a link. Send the file instead.');
  return fragment;
}

/** Undefined if the fragment is not one of ours. Throws if it is, but cannot be read. */
export function sessionFromFragment(fragment: string): Session | undefined {
  const [, version, payload] = /^#v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) > VERSION) throw new Error('This link was made by a later release of the playground.');
  try {
    return sessionFromJson(inflated(fromBase64(payload)));
  } catch (cause) {
    throw new Error('This link is damaged: it may have been cut short on its way.', { cause });
  }
}

function inflated(bytes: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = '';
  const stream = new Inflate((piece) => (text += decoder.decode(piece, { stream: true })));
  for (let start = 0; start < bytes.length; start += INFLATED_AT_A_TIME) {
    const end = start + INFLATED_AT_A_TIME;
    stream.push(bytes.subarray(start, end), end >= bytes.length);
    if (text.length > LARGEST_SESSION) throw new RangeError('the link holds more than the page would put in one');
  }
  return text;
}

/** In the alphabet for URLs, without padding. */
function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64(text: string): Uint8Array {
  return strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
}
