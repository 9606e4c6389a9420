/**
 * Decides which lanes of a wave meet next. Each lane that waits has a position: the loops that it is in, each with its
 * iteration, and then its block, all numbered in an order that runs forward. The lanes that are furthest behind go
 * first, so lanes that parted at a branch or left a loop early rejoin as soon as they can.
 */
import { RETURNED } from '@gpuir/ir-analysis';
import { isForLanes, type MeetingPlace, type Program } from '../compiler/program.js';
import type { LinkedKernel } from './link.js';

export class WaveScheduler {
  constructor(
    private readonly program: Program,
    private readonly kernel: LinkedKernel,
    private readonly meet: (place: MeetingPlace, items: readonly number[]) => void,
  ) {}

  /** Holds one meeting in each wave that has a lane waiting for one, or else one that spans waves. */
  release(places: Int32Array, ready: number[]): void {
    const { size, shape } = this.program;
    let spansWaves = false;
    for (let first = 0; first < size; first += shape.waveSize) {
      const end = Math.min(first + shape.waveSize, size);
      let items = this.furthestBehind(places, first, end);
      if (items.length === 0) continue;
      const place = this.program.places[places[items[0]] - 1];
      spansWaves ||= place.scope === 'converged';
      if (place.scope === 'converged') continue;
      if (place.hasMask) items = this.withSameMask(place, items, places, first, end);
      this.meet(place, items);
      for (const item of items) ready.push(item);
    }
    if (!spansWaves || ready.length > 0) return;
    ready.push(...this.furthestBehind(places, 0, size));
    if (ready.length > 0) this.meet(this.program.places[places[ready[0]] - 1], ready);
  }

  /** None while a lane has paused, since it may yet join the others. */
  private furthestBehind(places: Int32Array, first: number, end: number): number[] {
    const { positions } = this.kernel;
    const { size } = this.program;
    let items: number[] = [];
    for (let item = first; item < end; item++) {
      const place = places[item] === RETURNED ? undefined : this.program.places[places[item] - 1];
      if (place?.scope === 'pause') return [];
      if (place === undefined || !isForLanes(place)) continue;
      let lead = 0;
      for (let i = 0; items.length > 0 && lead === 0 && i < place.positionLength; i++)
        lead = positions[i * size + item] - positions[i * size + items[0]];
      if (lead < 0) items = [item];
      else if (lead === 0) items.push(item);
    }
    return items;
  }

  /** As on NVIDIA's GPUs, a barrier's lanes may wait for each other at different barriers that have the same mask. */
  private withSameMask(place: MeetingPlace, items: number[], places: Int32Array, first: number, end: number): number[] {
    const { masks } = this.kernel;
    const mask = masks[items[0]];
    if (place.exchange !== undefined) return items.filter((item) => masks[item] === mask);
    const met: number[] = [];
    for (let item = first; item < end; item++) {
      const other = places[item] === RETURNED ? undefined : this.program.places[places[item] - 1];
      if (other?.hasMask && other.exchange === undefined && masks[item] === mask) met.push(item);
    }
    return met;
  }
}
