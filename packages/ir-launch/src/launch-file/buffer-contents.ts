/** Makes the typed arrays that a launch file's buffer stands for. */
import type { ElementType } from '@gpuir/ir-analysis';
import { LaunchError } from '../launch-error.js';
import type { LaunchBuffer } from '../launching/description.js';
import { MOST_BYTES } from '../memory/layout.js';
import { ELEMENT_TYPES, isFloatElement, sizeOfElement, type TypedArray, viewOf } from '../numbers/element-types.js';
import { fitsInteger, parseNumber } from '../numbers/number-text.js';
import { fillSeeded } from '../numbers/seeded.js';
import { isNpy, readNpy } from './npy.js';
import type { BufferEntry } from './schema.js';

export type ReadFile = (path: string) => Uint8Array;

export function bufferOf(entry: BufferEntry, where: string, readFile: ReadFile): LaunchBuffer {
  const refuse = (key: string, problem: string): never => {
    throw new LaunchError(`${where}${key}: ${problem}`);
  };
  const sources = (['data', 'fill', 'range', 'random', 'file'] as const).filter((key) => entry[key] !== undefined);
  if (sources.length > 1) refuse('', `give only one of ${sources.join(' and ')}`);
  let { type } = entry;

  const read = (key: string, path: string): Uint8Array => {
    const bytes = readFile(path);
    if (!isNpy(bytes) && !/\.npy$/i.test(path)) return new Uint8Array(bytes);
    const file = readNpy(bytes);
    if (typeof file === 'string') return refuse(key, `cannot read ${path}: ${file}`);
    if ((type ??= file.type) !== file.type) refuse(key, `${path} holds ${file.type}, not ${type}`);
    return file.bytes;
  };
  const numberOf = (key: string, given: number | string, as: ElementType): number | bigint => {
    const value = typeof given === 'string' ? parseNumber(given) : given;
    if (value === undefined || (!isFloatElement(as) && !fitsInteger(value, 8 * sizeOfElement(as))))
      return refuse(key, `${JSON.stringify(given)} is not a value of type ${as}`);
    if (!isFloatElement(as) && typeof value === 'number' && !Number.isSafeInteger(value))
      refuse(key, `JSON cannot hold ${given} exactly: write it as a string`);
    return value;
  };
  const encode = (key: string, list: NonNullable<BufferEntry['data']>): Uint8Array => {
    const typed = list.flatMap((item) => {
      const groups = typeof item === 'object' ? Object.entries(item) : [[type!, item] as const];
      return groups.flatMap(([as, given]) => [given].flat().map((each) => [as as ElementType, each] as const));
    });
    const bytes = new Uint8Array(typed.reduce((sum, [as]) => sum + sizeOfElement(as), 0));
    const view = viewOf(bytes);
    let at = 0;
    typed.forEach(([as, given], i) => {
      ELEMENT_TYPES[as].write(view, at, numberOf(`${key}[${i}]`, given, as));
      at += sizeOfElement(as);
    });
    return bytes;
  };
  const arrayOf = (key: string, bytes: Uint8Array): TypedArray => {
    if (bytes.length % sizeOfElement(type!) !== 0)
      refuse(key, `${bytes.length} bytes are not a whole number of ${type} values`);
    return new ELEMENT_TYPES[type!].array(bytes.buffer);
  };

  let contents = entry.file === undefined ? undefined : read('.file', entry.file);
  if (type === undefined) return refuse('', 'give its type');
  const { count, channels, size, ulps, epsilon, fill, range, random, expect } = entry;
  const unit = sizeOfElement(type);
  if (entry.data !== undefined) contents = encode('.data', entry.data);
  if (contents === undefined && count === undefined) refuse('', 'give its data, a file or a count');
  if (contents !== undefined && count !== undefined && count * unit !== contents.length)
    refuse('.count', `it is ${count}, but there are ${contents.length / unit} values`);
  if (count !== undefined && count * unit > MOST_BYTES) refuse('.count', 'a launch may have 2 GiB of memory in all');
  if (contents === undefined && sources.length > 0) contents = new Uint8Array(count! * unit);
  if (random !== undefined) fillSeeded(contents!, type, random);
  if (fill !== undefined) fillRange(contents!, type, numberOf('.fill', fill, type), 0);
  if (range !== undefined)
    fillRange(contents!, type, numberOf('.range[0]', range[0], type), numberOf('.range[1]', range[1], type));
  const expected = typeof expect === 'string' ? read('.expect', expect) : expect && encode('.expect', expect);
  const data = contents && arrayOf(`.${sources[0]}`, contents);
  return { type, count, channels, size, ulps, epsilon, data, expect: expected && arrayOf('.expect', expected) };
}

/** Integers wrap. */
function fillRange(bytes: Uint8Array, type: ElementType, first: number | bigint, step: number | bigint): void {
  const { bytes: unit, write } = ELEMENT_TYPES[type];
  const view = viewOf(bytes);
  const [start, stride] = [Number(first), Number(step)];
  if (type === 'f16' || (unit === 8 && type !== 'f64')) {
    const valueAt = (i: number): number | bigint =>
      type === 'f16' ? start + i * stride : BigInt(first) + BigInt(i) * BigInt(step);
    for (let i = 0; i * unit < bytes.length; i++) write(view, i * unit, i === 0 || stride === 0 ? first : valueAt(i));
    return;
  }
  const values = new ELEMENT_TYPES[type].array(bytes.buffer) as Float64Array;
  values.fill(start);
  if (stride === 0) return;
  // The product of a large index and a large step has more bits than a double.
  if (!isFloatElement(type)) for (let i = 1; i < values.length; i++) values[i] = start + Math.imul(i, stride);
  else for (let i = 1; i < values.length; i++) values[i] = start + i * stride;
}
