/** Names work-items and memory in findings. */
import type { GroupSize } from '@gpuir/ir-analysis';
import type { Allocation } from '../memory/layout.js';

/** `1 byte`, `2 bytes`. A count may be a shape, such as `2x3`. */
export const counted = (count: number | string, noun: string): string =>
  `${count} ${noun}${`${count}` === '1' ? '' : 's'}`;

export class Wording {
  private readonly size: number;

  constructor(
    private readonly groups: GroupSize,
    private readonly groupSize: GroupSize,
  ) {
    this.size = groupSize[0] * groupSize[1] * groupSize[2];
  }

  group(index: number): string {
    return `group ${coordinatesOf(index, this.groups)}`;
  }

  item(item: number): string {
    return `work-item ${coordinatesOf(item, this.groupSize)}`;
  }

  /** The first of the work-items, and how many more there are. */
  items(items: readonly number[]): string {
    const others = items.length - 1;
    return this.item(items[0]) + (others === 0 ? '' : ` and ${others} other${others === 1 ? '' : 's'}`);
  }

  actor(actor: number): string {
    const item = (actor - 1) % (this.size + 1);
    const who = item === this.size ? 'an asynchronous copy' : this.item(item);
    return `${who} of ${this.group(Math.floor((actor - 1) / (this.size + 1)))}`;
  }
}

function coordinatesOf(index: number, [width, height, depth]: GroupSize): string {
  const all = [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
  return depth > 1 ? `(${all.join(', ')})` : height > 1 ? `(${all[0]}, ${all[1]})` : `${all[0]}`;
}

export function describeBytes({ plan }: Allocation, offset: number, bytes: number): string {
  return `${bytes === 1 ? `byte ${offset}` : `bytes ${offset} to ${offset + bytes - 1}`} of ${plan.label}`;
}
