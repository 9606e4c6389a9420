import type { Comdat, GlobalValue } from '@gpuir/ir-core';
import type { BodyReader } from '@gpuir/ir-core/internal';
import { parseBody } from '../bodies/body.js';
import { Token } from '../lexing/token.js';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';

/** How a global is introduced: by a name, by a number, or by neither. */
export interface GlobalName {
  readonly word: Word | null;
  readonly number: number;
  readonly position: number;
}

/** What is needed only while the top level is read. */
export class TopLevelState {
  readonly reader: BodyReader;
  /** Each comdat that is not defined yet, with the place where it was first named. */
  readonly undefinedComdats = new Map<string, { comdat: Comdat; position: number }>();
  /** Where each struct is defined. */
  readonly structPositions = new Map<unknown, number>();
  /** Where each use-list order is. They are read last, as they may name anything. */
  readonly useListOrders: number[] = [];
  private nextNumber = 0;

  constructor(private readonly p: Parser) {
    this.reader = { readBody: (fn) => parseBody(p, fn) };
  }

  /** Reads `@name` or `@3` if that comes next; a global without either takes the next number. */
  parseName(): GlobalName {
    const p = this.p;
    const position = p.start;
    const word = p.token === Token.GlobalName && p.word.text !== '' ? p.word : null;
    const number = p.token === Token.GlobalNumber ? p.number : this.nextNumber;
    if (word?.global) p.fail(`redefinition of @${word.text}`);
    if (word === null) {
      if (number !== this.nextNumber) p.scope.checkGap(number, position, this.nextNumber);
      this.nextNumber = number + 1;
    }
    if (p.token === Token.GlobalName || p.token === Token.GlobalNumber) p.next();
    return { word, number, position };
  }

  define(global: GlobalValue, { word, number, position }: GlobalName): void {
    global._position = position;
    if (word === null) {
      this.p.numberedGlobals.set(number, global);
    } else {
      global._name = word.text;
      word.global = global;
    }
    this.p.module._register(global);
  }

  comdatNamed(name: string, position: number): Comdat {
    const known = this.p.module._comdats.get(name) ?? this.undefinedComdats.get(name)?.comdat;
    if (known !== undefined) return known;
    const comdat = { name, selection: 'any' };
    this.undefinedComdats.set(name, { comdat, position });
    return comdat;
  }
}
