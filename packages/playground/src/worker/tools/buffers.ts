/** A buffer after a launch, as the start of a table and as a picture. */
import { halfFromBits, type LaunchBuffer, type TypedArray } from '@gpuir/ir-launch';
import type { Picture, ShownBuffer } from '../../protocol.js';

const MOST_VALUES = 1024;
const MOST_PIXELS = 2 ** 20;
const NOT_A_NUMBER = [255, 0, 255, 255];

export function bufferShown(name: string, contents: TypedArray, given: LaunchBuffer): ShownBuffer {
  const type = given.type!;
  const numberAt = (index: number): number =>
    type === 'f16' ? halfFromBits(Number(contents[index])) : Number(contents[index]);
  const items = Array.from({ length: Math.min(contents.length, MOST_VALUES) }, (_, index) => {
    if (type === 'f32') return shortestFloat(numberAt(index));
    return String(type === 'f16' ? numberAt(index) : contents[index]);
  });
  return {
    name,
    type,
    values: { items, total: contents.length },
    picture: pictureOf(numberAt, contents.length, given),
  };
}

/** The fewest digits that give the same 32-bit float: 0.1 rather than 0.10000000149011612. */
function shortestFloat(value: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}

/** Three or more channels are colours, and of fewer the first is a grey. A buffer with no `size` is laid out square. */
function pictureOf(numberAt: (index: number) => number, count: number, { channels = 1, size }: LaunchBuffer): Picture {
  const texels = Math.floor(count / channels);
  const pixels = Math.min(texels, MOST_PIXELS);
  const width = Math.max(1, Math.min(pixels, size && size.length > 1 ? size[0] : Math.ceil(Math.sqrt(pixels))));
  const height = Math.max(1, Math.ceil(pixels / width));
  const colourAt = (pixel: number): number[] =>
    [0, 1, 2].map((channel) => numberAt(pixel * channels + (channels >= 3 ? channel : 0)));
  let [least, most] = [Infinity, -Infinity];
  for (let pixel = 0; pixel < pixels; pixel++) {
    for (const value of colourAt(pixel).filter(Number.isFinite))
      [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  if (least > most) least = most = 0;
  const rgba = new Uint8ClampedArray(width * height * 4);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const colour = colourAt(pixel).map((value) => (255 * (value - least)) / (most - least || 1));
    rgba.set(colour.some(Number.isNaN) ? NOT_A_NUMBER : [...colour, 255], pixel * 4);
  }
  return { width, height, rgba, least, most, complete: pixels === texels };
}
