/** NumPy's `.npy` format: a header that is a Python dictionary, and then the values. */
import type { ElementType } from '@gpuir/ir-analysis';
import { ELEMENT_TYPE_NAMES, sizeOfElement, viewOf } from '../numbers/element-types.js';

const MAGIC = [0x93, ...new TextEncoder().encode('NUMPY')];

const codeOf = (type: ElementType): string => type[0] + sizeOfElement(type);

export function isNpy(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

/** The values, little-endian and in C order, or else what is wrong with the file. */
export function readNpy(bytes: Uint8Array): { type: ElementType; bytes: Uint8Array } | string {
  if (!isNpy(bytes) || bytes.length < 12) return 'it is not a .npy file';
  const [start, length] =
    bytes[6] === 1 ? [10, viewOf(bytes).getUint16(8, true)] : [12, viewOf(bytes).getUint32(8, true)];
  const header = new TextDecoder().decode(bytes.subarray(start, start + length));
  const [, order, code] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  const type = code === 'b1' ? 'u8' : ELEMENT_TYPE_NAMES.find((each) => codeOf(each) === code);
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];
  if (type === undefined || !header.includes("'shape'")) return 'its values are not plain integers or floats';
  if (/'fortran_order':\s*True/.test(header) && shape.filter((side) => side > 1).length > 1)
    return 'it is in Fortran order: save numpy.ascontiguousarray of it';
  const unit = sizeOfElement(type);
  const size = shape.reduce((all, side) => all * side, unit);
  const data = new Uint8Array(bytes.subarray(start + length, start + length + size));
  if (data.length < size) return `it is cut short: it has ${data.length} of ${size} bytes`;
  for (let at = 0; order === '>' && at < size; at += unit) data.subarray(at, at + unit).reverse();
  return { type, bytes: data };
}

export function writeNpy(type: ElementType, shape: readonly number[], data: Uint8Array): Uint8Array {
  const order = sizeOfElement(type) === 1 ? '|' : '<';
  const sides = shape.length === 1 ? `${shape[0]},` : shape.join(', ');
  const dictionary = `{'descr': '${order}${codeOf(type)}', 'fortran_order': False, 'shape': (${sides}), }`;
  const header = `${dictionary.padEnd(Math.ceil((dictionary.length + 11) / 64) * 64 - 11)}\n`;
  const bytes = new Uint8Array(10 + header.length + data.length);
  bytes.set([...MAGIC, 1, 0, header.length & 0xff, header.length >> 8, ...new TextEncoder().encode(header)]);
  bytes.set(data, 10 + header.length);
  return bytes;
}
