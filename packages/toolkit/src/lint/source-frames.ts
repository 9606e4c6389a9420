/** What debug info says of a place in the source: the calls that it was inlined through, and its file's checksum and text. */
import { perModule } from '@gpuir/ir-analysis';
import { debugPositionOf, fromByteString, type MetadataNode, type Module, type Place } from '@gpuir/ir-core';
import type { Location } from '../places.js';

/** A position within one function of the source. */
export interface Frame {
  readonly location: Location;
  readonly file: MetadataNode | undefined;
  /** The call through which that function was inlined. It is the same node for all that came with it. */
  readonly call: MetadataNode | undefined;
}

/** By the number of hexadecimal digits. */
const ALGORITHMS: Readonly<Record<number, 'md5' | 'sha1' | 'sha256' | undefined>> = {
  32: 'md5',
  40: 'sha1',
  64: 'sha256',
};

/** From the innermost out. A frame without a line is left out, and so is that of a stub. */
export function framesOf(place: Place): Frame[] {
  const first = place.kind === 'instruction' || place.kind === 'function' ? place.getMetadata('dbg') : undefined;
  return chainOf(first, 'inlinedAt').flatMap((node, index, chain) => {
    const position = debugPositionOf(node);
    if (position === undefined || (index > 0 && isStubOf(node, chain[index - 1]))) return [];
    const [file] = chainOf(node, 'scope').flatMap((scope) =>
      scope.name === 'DIFile' ? scope : (scope.getNode('file') ?? []),
    );
    const value = file.getString('checksum')?.toLowerCase() ?? '';
    const algorithm = ALGORITHMS[value.length];
    const location = algorithm ? { ...position, checksum: { algorithm, value } } : position;
    return { location, file, call: node.getNode('inlinedAt') };
  });
}

/** From clang 21 on, an OpenCL kernel only calls a second function that has its name, its line and its body. */
function isStubOf(call: MetadataNode, inlined: MetadataNode): boolean {
  const [outer, inner] = [call, inlined].map((node) =>
    chainOf(node, 'scope').find(({ name }) => name === 'DISubprogram'),
  );
  if (outer === undefined || inner === undefined || outer === inner) return false;
  return ['name', 'line', 'file'].every((field) => outer.get(field) === inner.get(field));
}

function chainOf(first: MetadataNode | undefined, field: string): MetadataNode[] {
  const chain = new Set<MetadataNode>();
  for (let node = first; node !== undefined && !chain.has(node); node = node.getNode(field)) chain.add(node);
  return [...chain];
}

/** The lines of each embedded text, split on first use. */
const splitTexts = perModule(() => new Map<string, readonly string[]>());

/** clang embeds a file in its `DIFile`. DXC lists names and texts, under a name that it has changed once. */
export function embeddedLineOf({ location, file }: Frame, module: Module): string | undefined {
  const plain = (path: string): string => path.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
  const listed = ['dx.source.contents', 'llvm.dbg.contents']
    .flatMap((name) => module.getNamedMetadata(name))
    .find((node) => plain(fromByteString(node.getString(0) ?? '')) === plain(location.file));
  const text = file?.getString('source') || listed?.getString(1);
  if (text === undefined) return undefined;
  const texts = splitTexts(module);
  if (!texts.has(text))
    texts.set(
      text,
      fromByteString(text)
        .replace(/^\ufeff/, '')
        .split(/\r?\n/),
    );
  return texts.get(text)![location.line - 1];
}
