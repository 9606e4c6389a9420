/**
 * The names and numbers of the body that is being read. A value used before its definition gets its object at
 * once, without a parent, and the definition fills that object in: no operand is ever patched.
 */
import type { IrFunction, Type, Value } from '@gpuir/ir-core';
import { accepts, BasicBlock, FEATURES, InstructionNode, mismatchMessage, OPCODES } from '@gpuir/ir-core/internal';
import { NumberTable } from '../lexing/number-table.js';
import { Token } from '../lexing/token.js';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { currentName } from '../syntax/values.js';

/** A name, or a number. */
export type LocalKey = Word | number;

export class LocalScope {
  /** The number that the next unnamed value gets. */
  nextNumber = 0;
  /** Whether some number has been skipped, in any body or header so far. */
  hasGap = false;
  private fn: IrFunction | null = null;
  private readonly numbered = new NumberTable<Value>();
  private named: Word[] = [];
  private forward: (InstructionNode | BasicBlock)[] = [];
  /** Every block of every function, if the module has a `blockaddress`, which may name one from anywhere. */
  private readonly blocks = new Map<IrFunction, Map<LocalKey, BasicBlock>>();

  constructor(private readonly p: Parser) {}

  enter(fn: IrFunction): void {
    this.fn = fn;
    this.nextNumber = 0;
    for (const argument of fn._arguments) {
      if (argument._name === '') this.nextNumber = argument._slot + 1;
      this.bind(argument._name === '' ? argument._slot : this.p.words.named(argument._name), argument);
    }
  }

  /** Forgets the body, so that it can be collected. */
  leave(): void {
    for (const word of this.named) word.local = null;
    this.named = [];
    this.forward = [];
    this.numbered.clear();
    this.fn = null;
  }

  requireAllDefined(): void {
    for (const value of this.forward) if (value._parent === null) this.failUndefined(value);
  }

  requireAddressedBlocksDefined(): void {
    for (const blocks of this.blocks.values()) {
      for (const block of blocks.values()) if (block._parent === null) this.failUndefined(block);
    }
  }

  private failUndefined(value: InstructionNode | BasicBlock): never {
    this.p.seek(value._position);
    return this.p.fail(`use of undefined ${value.kind === 'block' ? 'label' : 'value'} ${currentName(this.p)}`);
  }

  /** The value that the current token names, which must have this type. */
  use(type: Type): Value {
    const p = this.p;
    const value = this.valueOf(this.currentKey(), type, p.start);
    if (value.type !== type) p.fail(mismatchMessage(currentName(p), value.type, type));
    return value;
  }

  /** The value of this name or number, if it has been defined or used. */
  find(key: LocalKey): Value | null {
    return typeof key === 'number' ? this.numbered.get(key) : key.local;
  }

  /** The value that is named at `position`. If it is new, it is made with this type. */
  valueOf(key: LocalKey, type: Type, position: number): Value {
    return this.find(key) ?? this.useAhead(key, type, position);
  }

  private useAhead(key: LocalKey, type: Type, position: number): Value {
    if (this.fn === null) this.p.fail('a constant or a metadata node cannot name a local value');
    const value = type.kind === 'label' ? this.newBlock(this.fn, key) : new InstructionNode(OPCODES.unreachable, type);
    value._position = position;
    if (typeof key === 'number') value._slot = key;
    else value._name = key.text;
    this.forward.push(value);
    return this.bind(key, value as Value);
  }

  /** The block of `fn` that the current token names, for a `blockaddress`. */
  blockIn(fn: IrFunction): BasicBlock {
    const block = this.newBlock(fn, this.currentKey());
    if (block._position < 0) block._position = this.p.start;
    return block;
  }

  private currentKey(): LocalKey {
    return this.p.token === Token.LocalNumber ? this.p.number : this.p.word;
  }

  private newBlock(fn: IrFunction, key: LocalKey): BasicBlock {
    if (!this.p.findings.hasBlockAddress) return new BasicBlock(this.p.types.label);
    let blocks = this.blocks.get(fn);
    if (blocks === undefined) this.blocks.set(fn, (blocks = new Map()));
    if (!blocks.has(key)) blocks.set(key, new BasicBlock(this.p.types.label));
    return blocks.get(key)!;
  }

  defineBlock(key: LocalKey, position: number): BasicBlock {
    const known = this.claim(key, position);
    if (known !== null && known.kind !== 'block')
      this.p.fail(`this label is used as a value of type ${known.type}`, position);
    const block = known ?? this.bind(key, this.newBlock(this.fn!, key));
    block._position = position;
    if (typeof key === 'number') block._slot = key;
    else block._name = key.text;
    return block;
  }

  /** Returns the object to put in the block: the one that earlier uses hold, if there are any. */
  defineInstruction(key: LocalKey, instruction: InstructionNode): InstructionNode {
    if (typeof key === 'number') instruction._slot = key;
    else instruction._name = key.text;
    const known = this.claim(key, instruction._position);
    if (known === null) {
      this.bind(key, instruction._view);
      return instruction;
    }
    if (known.type !== instruction.type) {
      const name = `%${typeof key === 'number' ? key : key.text}`;
      this.p.fail(mismatchMessage(name, instruction.type, known.type), (known as BasicBlock)._position);
    }
    instruction._asMetadata = known._asMetadata;
    return Object.assign(known, instruction);
  }

  /** Checks that the key may be defined now, and returns what earlier uses of it hold. */
  private claim(key: LocalKey, position: number): Value | null {
    if (typeof key === 'number') {
      if (key !== this.nextNumber) this.checkGap(key, position);
      this.nextNumber = key + 1;
      return this.numbered.get(key);
    }
    const known = key.local;
    if (known !== null && (known.kind === 'argument' || (known as BasicBlock)._parent !== null)) {
      this.p.fail(`redefinition of %${key.text}`, position);
    }
    return known;
  }

  /** Deleting a line by hand leaves a gap. Only text that is known to be for one older release may have none. */
  checkGap(number: number, position: number, expected = this.nextNumber): void {
    if (number < expected || !accepts(this.p.module.dialect, FEATURES.numberingGaps)) {
      this.p.fail(`this should be numbered ${expected}, not ${number}`, position);
    }
    this.hasGap = true;
  }

  private bind<T extends Value>(key: LocalKey, value: T): T {
    if (typeof key === 'number') {
      this.numbered.set(key, value);
    } else {
      key.local = value;
      this.named.push(key);
    }
    return value;
  }
}
