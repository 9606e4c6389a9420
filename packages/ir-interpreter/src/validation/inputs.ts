/** Makes a scenario's values for one machine: arguments, the results of external calls, and the contents of buffers. */
import { scalarTypeOf, type Type } from '@gpuir/ir-core';
import type { Guarantee } from '../calls/guarantees.js';
import type { Parameter } from '../machine/code.js';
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

/** How far apart two pointers into one buffer are. */
const OVERLAPS = [4n, -4n, 8n, -8n, 1n, -1n, 16n, -16n, 2n, -2n, 12n, -12n, 32n];

/** A place in a global variable that a caller could point at. */
export interface GlobalPlace {
  readonly identity: unknown;
  readonly addressSpace: number;
  readonly offset: number;
}

/** The memory that made-up pointers lead to. */
export interface Places {
  bufferNamed(name: string, addressSpace: number | undefined): Pointer;
  globalAt(place: GlobalPlace): Pointer;
}

export class Inputs {
  constructor(
    private readonly scenario: Scenario,
    private readonly machine: Machine,
    private readonly places: Places,
    /** The parameters of the function before the pass, whose attributes say what it may be given. */
    private readonly parameters: readonly Parameter[],
    private readonly globals: readonly GlobalPlace[],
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
    const { scenario } = this;
    if (type.kind === 'integer' || type.kind === 'float') {
      const seeded = seededNumber(type, style, scenario.harvest, dice);
      const bits = BigInt.asUintN(type.bits, scenario.steered.get(key) ?? seeded);
      scenario.numbers.set(key, { type, bits });
      return bits;
    }
    // Some pointers are null, so that a linked structure ends, but not in every run, or a long chain would never hold.
    if (type.kind === 'token' || (style !== 'one' && style !== 'index' && dice.below(4) === 0)) return 0n;
    const shared = dice.below(2) === 0 ? this.sharedPointer(type, this.parameters.length, dice) : undefined;
    return shared ?? this.places.bufferNamed(scenario.bufferNameFor(key), addressSpaceOf(type));
  }

  /** If the scenario wants one: a pointer into a global, or into the buffer of one of the first `count` parameters. */
  private sharedPointer(type: Type, count: number, dice: Dice): Pointer | undefined {
    const { twist, twistTurn } = this.scenario;
    const space = addressSpaceOf(type);
    if (twist === 'global') {
      const candidates = this.globals.filter(({ addressSpace }) => addressSpace === space);
      return candidates.length === 0 ? undefined : this.places.globalAt(dice.oneOf(candidates));
    }
    if (twist !== 'alias' && twist !== 'overlap') return undefined;
    const candidates = this.parameters
      .slice(0, count)
      .filter(
        ({ source, isUnaliased }) => !isUnaliased && space !== undefined && addressSpaceOf(source.type) === space,
      );
    if (candidates.length === 0) return undefined;
    const { label } = dice.below(2) === 0 ? candidates[0] : dice.oneOf(candidates);
    const offset = twist === 'alias' ? 0n : OVERLAPS[(twistTurn + count - 1) % OVERLAPS.length];
    return new Pointer(this.places.bufferNamed(label, space).allocation, offset);
  }

  private keeps(value: Datum, guarantee: Guarantee): boolean {
    try {
      return !lanesOf(guarantee(value, this.machine)).includes('poison');
    } catch (error) {
      if (error instanceof ExecutionError) return false;
      throw error;
    }
  }

  /** `hasPoison` says whether an argument may be poison or undef. */
  arguments(hasPoison: boolean): Datum[] {
    const { scenario, parameters, machine } = this;
    const dice = scenario.diceFor('twist');
    const pointers = parameters.filter(({ source }) => source.type.kind === 'pointer');
    const eligible = scenario.twist === 'null' ? pointers : parameters.filter(({ isDefined }) => !isDefined);
    const twisted = eligible[scenario.twistTurn % eligible.length];
    // Where several pointers could share, some keep apart, or each pair would only be tried together with the rest.
    const sharesAll = pointers.length <= (scenario.twist === 'global' ? 1 : 2);
    return parameters.map(({ source: { type }, label, guarantee, isUnaliased }, index) => {
      const twist = parameters[index] === twisted && scalarTypeOf(type).kind !== 'token' ? scenario.twist : undefined;
      let value: Datum | undefined;
      requireHoldable(type);
      if (twist === 'null') value = 0n;
      else if (twist === 'poison' && hasPoison) value = filled(type, () => 'poison');
      else if (twist === 'undef' && hasPoison) value = filled(type, (lane) => machine.undefOf(lane));
      if (type.kind !== 'pointer') value ??= this.draw(label, label, type, guarantee);
      else if (!isUnaliased && (sharesAll || dice.below(3) > 0)) value ??= this.sharedPointer(type, index, dice);
      value ??= this.places.bufferNamed(label, addressSpaceOf(type));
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

function addressSpaceOf(type: Type): number | undefined {
  return type.kind === 'pointer' ? type.addressSpace : undefined;
}
