/** Makes a scenario's values for one machine: arguments, the results of external calls, and the contents of buffers. */
import { scalarTypeOf, type Type } from '@gpuir/ir-core';
import type { Guarantee } from '../calls/guarantees.js';
import type { Code } from '../machine/code.js';
import { ExecutionError } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import type { Backing, Settled, Unread } from '../memory/contents.js';
import { encode } from '../memory/encoding.js';
import { showDatum, showPlace } from '../values/datum-text.js';
import { type Datum, filled, type Lane, lanesOf, Pointer, requireHoldable } from '../values/datum.js';
import type { Piece, Scenario } from './scenario.js';
import { type Dice, seededNumber, type Style } from './seeded-numbers.js';

/** Tried in turn when a value breaks what its attributes promise. */
const FALLBACK_STYLES: readonly Style[] = ['tiny', 'one', 'zero', 'harvested', 'index', 'edge', 'random'];

export class Inputs {
  constructor(
    private readonly scenario: Scenario,
    private readonly machine: Machine,
    private readonly bufferNamed: (name: string) => Pointer,
  ) {}

  /** The value that `key` decides. `label` says in a counterexample what it stands for. */
  draw(key: string, label: string, type: Type, guarantee?: Guarantee): Datum {
    const { scenario } = this;
    requireHoldable(type);
    const dice = scenario.diceFor(key);
    const make = (style: Style): Datum => {
      let index = 0;
      return filled(type, (lane) => this.lane(lane, style, dice, `${key}/${index++}`));
    };
    let value = make(scenario.style);
    for (const style of FALLBACK_STYLES) if (guarantee && !this.keeps(value, guarantee)) value = make(style);
    if (!scenario.drawn.has(label)) scenario.drawn.set(label, showDatum(value, type));
    return value;
  }

  private lane(type: Type, style: Style, dice: Dice, key: string): Lane {
    if (type.kind === 'integer' || type.kind === 'float') return seededNumber(type, style, this.scenario.harvest, dice);
    // Some pointers are null, so that a linked structure ends, but not in every run, or a long chain would never hold.
    const isNull = type.kind === 'token' || (style !== 'one' && style !== 'index' && dice.below(4) === 0);
    return isNull ? 0n : this.bufferNamed(this.scenario.bufferNameFor(key));
  }

  private keeps(value: Datum, guarantee: Guarantee): boolean {
    try {
      return !lanesOf(guarantee(value, this.machine)).includes('poison');
    } catch (error) {
      if (error instanceof ExecutionError) return false;
      throw error;
    }
  }

  /** `code` is the function before the pass, whose attributes say what it may be given. */
  argumentsOf(code: Code, mayAlias: boolean): Datum[] {
    const { scenario } = this;
    const dice = scenario.diceFor('twist');
    const twisted = dice.below(code.parameters.length || 1);
    let earlier: Pointer | undefined;
    return code.parameters.map(({ source: { type }, label, guarantee, isUnaliased }, index) => {
      let value = type.kind === 'pointer' ? this.bufferNamed(label) : this.draw(label, label, type, guarantee);
      if (value instanceof Pointer && scenario.twist === 'alias' && mayAlias && !isUnaliased) {
        if (earlier !== undefined && dice.below(4) > 0) value = earlier;
        earlier = value;
      } else if (index === twisted && scenario.twist === 'null' && type.kind === 'pointer') {
        value = 0n;
      } else if (
        index === twisted &&
        scenario.twist === 'poison' &&
        type.types.module.dialect.poison &&
        scalarTypeOf(type).kind !== 'token'
      ) {
        value = filled(type, () => 'poison');
      }
      scenario.drawn.set(
        label,
        value instanceof Pointer && value.allocation.label === label ? 'a fresh buffer' : showDatum(value, type),
      );
      return value;
    });
  }

  /** Memory whose bytes are made up as they are read. `key` decides them, and `name` and `when` describe them. */
  image(key: string, name: string, when = ''): Backing {
    const { scenario, machine } = this;
    const cells = new Map<number, Settled>();
    const settle = (offset: number, wanted: Type | undefined): Settled => {
      if (cells.has(offset)) return cells.get(offset)!;
      if (!scenario.pieces.has(key)) scenario.pieces.set(key, new Map());
      const { start, type } = this.pieceAt(scenario.pieces.get(key)!, offset, wanted);
      const value = this.draw(showPlace(key, start), `${type} at ${showPlace(name, start)}${when}`, type);
      encode(value, type, machine).forEach((cell, index) => cells.set(start + index, cell as Settled));
      return cells.get(offset)!;
    };
    const source = { identity: key, settle };
    return {
      identity: key,
      cellAt: (offset): Settled | Unread => cells.get(offset) ?? { kind: 'unread', source, offset },
    };
  }

  private pieceAt(pieces: Map<number, Piece>, offset: number, wanted: Type | undefined): Piece {
    if (!pieces.has(offset)) {
      const span = Array.from(
        { length: wanted ? this.machine.layout.storeSizeOf(wanted) : 0 },
        (_, index) => offset + index,
      );
      const fits = wanted !== undefined && !span.some((each) => pieces.has(each));
      const piece = { start: offset, type: fits ? wanted : this.machine.program.module.types.i8 };
      for (const each of fits ? span : [offset]) pieces.set(each, piece);
    }
    return pieces.get(offset)!;
  }
}
