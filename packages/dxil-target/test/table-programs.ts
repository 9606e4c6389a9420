/**
 * Random programs that fill arrays with constants and read them back, with now and then something that must stop
 * `hlsl-hca` or `dxil-fix-array-init`. Each comes with its result, from a model of memory that knows its own sizes.
 */

type Shape =
  | { readonly kind: 'scalar'; readonly name: string; readonly size: number }
  | { readonly kind: 'vector' | 'array'; readonly element: Shape; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: readonly Shape[] };

type Scalar = Extract<Shape, { kind: 'scalar' }>;

/** A scalar or a vector within an object. */
interface Leaf {
  readonly shape: Shape;
  readonly path: readonly number[];
  readonly offset: number;
}

/** An array, or a constant to copy from. A byte that is undefined is missing. */
interface Memory {
  readonly name: string;
  readonly shape: Shape;
  readonly bytes: (number | undefined)[];
}

export interface TableProgram {
  readonly text: string;
  /** What `@main` returns when it is given 0. */
  readonly result: bigint;
}

const scalar = (name: string, size: number): Scalar => ({ kind: 'scalar', name, size });
const [I8, I16, I32, I64] = [1, 2, 4, 8].map((size) => scalar(`i${8 * size}`, size));
const [FLOAT, DOUBLE] = [scalar('float', 4), scalar('double', 8)];
const SCALARS = [I8, I16, I32, I32, I64, FLOAT, DOUBLE];
const COMPOUNDS: readonly Shape[] = [
  { kind: 'vector', element: FLOAT, length: 3 },
  { kind: 'vector', element: I16, length: 2 },
  { kind: 'vector', element: I32, length: 2 },
  { kind: 'array', element: I16, length: 3 },
  { kind: 'struct', fields: [I8, I32] },
  { kind: 'struct', fields: [I32, { kind: 'vector', element: I32, length: 3 }, I16] },
];

const DXIL_HEADER = `target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"`;
const LLVM_HEADER = 'target triple = "x86_64-unknown-linux-gnu"';

function nameOf(shape: Shape): string {
  if (shape.kind === 'scalar') return shape.name;
  if (shape.kind === 'struct') return `{ ${shape.fields.map(nameOf).join(', ')} }`;
  const inner = `${shape.length} x ${nameOf(shape.element)}`;
  return shape.kind === 'vector' ? `<${inner}>` : `[${inner}]`;
}

function membersOf(shape: Shape): readonly Shape[] {
  if (shape.kind === 'scalar') return [];
  return shape.kind === 'struct' ? shape.fields : new Array<Shape>(shape.length).fill(shape.element);
}

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

class Generator {
  private readonly header: string[] = [];
  private lines: string[] = [];
  private count = 0;
  private hash = 0n;
  /** False within a branch that is not taken. */
  private isRunning = true;

  constructor(
    private state: number,
    private readonly isDxil: boolean,
  ) {}

  program(): TableProgram {
    const pointer = this.pointerTo(I8);
    const suffix = this.isDxil ? 'p0i8' : 'p0';
    const alignment = this.isDxil ? 'i32, ' : '';
    this.lines.push('%hash = alloca i64', 'store i64 0, ' + this.pointerTo(I64) + ' %hash');
    const arrays = Array.from({ length: 1 + this.below(2) }, () => this.addArray());
    for (const array of arrays) this.fill(array);
    for (let steps = this.below(3); steps > 0; steps--) this.disturb(this.oneOf(arrays));
    for (const array of arrays) for (const leaf of this.leavesOf(array.shape)) this.load(array, leaf, leaf.shape);
    const text = [
      this.isDxil ? DXIL_HEADER : LLVM_HEADER,
      ...this.header,
      `declare void @llvm.memset.${suffix}.i64(${pointer}, i8, i64, ${alignment}i1)`,
      `declare void @llvm.memcpy.${suffix}.${suffix}.i64(${pointer}, ${pointer}, i64, ${alignment}i1)`,
      'define i64 @main(i32 %zero) {',
      ...this.lines,
      `%result = load i64, ${this.pointerTo(I64)} %hash`,
      'ret i64 %result',
      '}',
      '!dx.entryPoints = !{!0}',
      `!0 = !{${this.isDxil ? 'i64 (i32)*' : 'ptr'} @main, !"main", null, null, null}`,
    ];
    return { text: text.join('\n'), result: BigInt.asIntN(64, this.hash) };
  }

  // Sizes. DXC pads every scalar to four bytes, and lays a vector out as an array.

  private alignmentOf(shape: Shape): number {
    if (shape.kind === 'scalar') return this.isDxil ? Math.max(shape.size, 4) : shape.size;
    if (shape.kind === 'vector' && !this.isDxil)
      return 2 ** Math.ceil(Math.log2(shape.length * this.sizeOf(shape.element)));
    return Math.max(...membersOf(shape).map((member) => this.alignmentOf(member)));
  }

  /** Where each member starts, and then where the last ends. */
  private offsetsOf(shape: Shape): number[] {
    let end = 0;
    const starts = membersOf(shape).map((member) => {
      const start = roundUp(end, this.alignmentOf(member));
      end = start + this.sizeOf(member);
      return start;
    });
    return [...starts, end];
  }

  private sizeOf(shape: Shape): number {
    return roundUp(shape.kind === 'scalar' ? shape.size : this.offsetsOf(shape).at(-1)!, this.alignmentOf(shape));
  }

  private leavesOf(shape: Shape, intoVectors = false): Leaf[] {
    if (shape.kind === 'scalar' || (shape.kind === 'vector' && !intoVectors)) return [{ shape, path: [], offset: 0 }];
    const offsets = this.offsetsOf(shape);
    return membersOf(shape).flatMap((member, i) =>
      this.leavesOf(member, intoVectors).map((leaf) => ({
        ...leaf,
        path: [i, ...leaf.path],
        offset: offsets[i] + leaf.offset,
      })),
    );
  }

  // Text.

  private below(bound: number): number {
    this.state = (Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return (this.state >>> 8) % bound;
  }

  private oneOf<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  private emit(instruction: string): string {
    this.lines.push(`%v${this.count} = ${instruction}`);
    return `%v${this.count++}`;
  }

  private pointerTo(shape: Shape): string {
    return this.isDxil ? `${nameOf(shape)}*` : 'ptr';
  }

  /** A constant, whose bytes go to `bytes` from `start` on. Those of its padding become undefined. */
  private constant(shape: Shape, bytes: Memory['bytes'], start: number): string {
    if (shape.kind !== 'scalar') {
      const offsets = this.offsetsOf(shape);
      bytes.fill(undefined, start, start + (shape.kind === 'vector' ? offsets.at(-1)! : this.sizeOf(shape)));
      const members = membersOf(shape).map(
        (each, i) => `${nameOf(each)} ${this.constant(each, bytes, start + offsets[i])}`,
      );
      return { vector: '<#>', array: '[#]', struct: '{ # }' }[shape.kind].replace('#', members.join(', '));
    }
    const value = this.below(3) === 0 ? 1 : this.below(120);
    const view = new DataView(new ArrayBuffer(8));
    if (shape === FLOAT) view.setFloat32(0, value, true);
    else if (shape === DOUBLE) view.setFloat64(0, value, true);
    else view.setUint8(0, value);
    for (let i = 0; i < shape.size; i++) bytes[start + i] = view.getUint8(i);
    return shape.name.startsWith('i') ? String(value) : `${value}.0`;
  }

  /** A typed pointer to the leaf, as a pointer to `as`. */
  private addressOf({ name, shape }: Memory, leaf: Leaf, as: Shape, isDynamic = false): string {
    const indices = leaf.path.map((index, i) => (i === 0 && isDynamic ? this.emit(`add i32 %zero, ${index}`) : index));
    const operands = [
      nameOf(shape),
      `${this.pointerTo(shape)} ${name}`,
      ...[0, ...indices].map((each) => `i32 ${each}`),
    ];
    const isExpression = name.startsWith('@') && !isDynamic && this.below(2) === 0;
    const address = isExpression
      ? `getelementptr inbounds (${operands})`
      : this.emit(`getelementptr inbounds ${operands}`);
    const [from, to] = [leaf.shape, as].map((each) => this.pointerTo(each));
    return `${to} ${from === to ? address : this.emit(`bitcast ${from} ${address} to ${to}`)}`;
  }

  // What a program does.

  private addArray(): Memory {
    const isGlobal = this.below(2) === 0;
    const element = this.oneOf(isGlobal || this.below(2) === 0 ? SCALARS : COMPOUNDS);
    const shape: Shape = { kind: 'array', element, length: 1 + this.below(4) };
    const name = isGlobal ? `@g${this.count++}` : this.emit(`alloca ${nameOf(shape)}`);
    if (isGlobal) this.header.push(`${name} = ${this.oneOf(['internal ', ''])}global ${nameOf(shape)} undef`);
    return { name, shape, bytes: new Array<undefined>(this.sizeOf(shape)).fill(undefined) };
  }

  private bytesOf(array: Memory): Memory['bytes'] {
    return this.isRunning ? array.bytes : [...array.bytes];
  }

  private fill(array: Memory): void {
    const leaves = this.leavesOf(array.shape);
    const way = array.name.startsWith('@') ? 0 : this.below(5);
    if (way === 2) return this.store(array, { shape: array.shape, path: [], offset: 0 }, array.shape);
    if (way > 2) return this.writeBlock(array, leaves[0], this.sizeOf(array.shape));
    for (const leaf of this.below(2) === 0 ? leaves : leaves.reverse()) {
      if (this.below(16) === 0) this.disturb(array);
      if (this.below(24) > 0) this.store(array, leaf, leaf.shape);
    }
  }

  private store(array: Memory, leaf: Leaf, as: Shape, isDynamic = false): void {
    const address = this.addressOf(array, leaf, as, isDynamic);
    this.lines.push(`store ${nameOf(as)} ${this.constant(as, this.bytesOf(array), leaf.offset)}, ${address}, align 1`);
  }

  private writeBlock(array: Memory, leaf: Leaf, size: number): void {
    const [suffix, rest] = this.isDxil ? ['p0i8', `i64 ${size}, i32 1, i1 false`] : ['p0', `i64 ${size}, i1 false`];
    const destination = this.addressOf(array, leaf, I8);
    if (this.below(3) === 0) {
      const byte = this.oneOf([0, 0, 1, 63]);
      this.bytesOf(array).fill(byte, leaf.offset, leaf.offset + size);
      this.lines.push(`call void @llvm.memset.${suffix}.i64(${destination}, i8 ${byte}, ${rest})`);
      return;
    }
    const element = this.oneOf([...SCALARS, ...COMPOUNDS]);
    const other: Shape = { kind: 'array', element, length: Math.ceil(size / this.sizeOf(element)) + 1 };
    const shape = this.below(2) === 0 ? array.shape : other;
    const table: Memory = {
      name: `@t${this.count++}`,
      shape,
      bytes: new Array<undefined>(this.sizeOf(shape)).fill(undefined),
    };
    this.header.push(`${table.name} = internal constant ${nameOf(shape)} ${this.constant(shape, table.bytes, 0)}`);
    const from = this.oneOf(this.leavesOf(shape).filter(({ offset }) => offset + size <= table.bytes.length));
    this.bytesOf(array).splice(leaf.offset, size, ...table.bytes.slice(from.offset, from.offset + size));
    const source = this.addressOf(table, from, I8);
    this.lines.push(`call void @llvm.memcpy.${suffix}.${suffix}.i64(${destination}, ${source}, ${rest})`);
  }

  /** Adds to the hash each lane whose bytes are all defined. */
  private load(
    array: Memory,
    leaf: Leaf,
    as: Shape,
    through = (address: string) => `load ${nameOf(as)}, ${address}, align 1`,
  ): void {
    const loaded = this.emit(through(this.addressOf(array, leaf, as, this.below(2) === 0)));
    for (const { shape, path, offset } of this.leavesOf(as, true)) {
      const { name, size } = shape as Scalar;
      const bytes = array.bytes.slice(leaf.offset + offset, leaf.offset + offset + size);
      if (!bytes.every((byte) => byte !== undefined)) continue;
      let value = path.length === 0 ? loaded : this.emit(`extractelement ${nameOf(as)} ${loaded}, i32 ${path[0]}`);
      if (!name.startsWith('i')) value = this.emit(`bitcast ${name} ${value} to i${8 * size}`);
      if (size < 8) value = this.emit(`zext i${8 * size} ${value} to i64`);
      const hash = `${this.pointerTo(I64)} %hash`;
      const sum = this.emit(`add i64 ${value}, ${this.emit(`mul i64 ${this.emit(`load i64, ${hash}`)}, 1000003`)}`);
      this.lines.push(`store i64 ${sum}, ${hash}`);
      if (this.isRunning)
        this.hash = this.hash * 1000003n + bytes.reduceRight((all, byte) => all * 256n + BigInt(byte), 0n);
    }
  }

  /** Something that may be harmless, and may be a reason to leave the array alone. */
  private disturb(array: Memory): void {
    const leaf = this.oneOf(this.leavesOf(array.shape, this.below(4) === 0));
    const room = array.bytes.length - leaf.offset;
    const other = this.oneOf(SCALARS.filter(({ size }) => size <= room));
    const actions = [
      () => this.load(array, leaf, leaf.shape),
      () => this.load(array, leaf, other),
      () => this.store(array, leaf, leaf.shape),
      () => this.store(array, leaf, leaf.shape, true),
      () => this.store(array, leaf, other),
      () => this.writeBlock(array, leaf, 1 + this.below(room)),
      () => this.inBranch(() => this.store(array, leaf, leaf.shape)),
      () => this.inCallee(array, leaf),
      () => this.loadInCallee(array, leaf),
    ];
    this.oneOf(actions)();
  }

  private inBranch(action: () => void): void {
    const [isTaken, label] = [this.below(2) === 0, `b${this.count++}`];
    const condition = this.emit(`icmp ${isTaken ? 'eq' : 'ne'} i32 %zero, 0`);
    this.lines.push(`br i1 ${condition}, label %${label}, label %${label}.end`, `${label}:`);
    this.isRunning = isTaken;
    action();
    this.isRunning = true;
    this.lines.push(`br label %${label}.end`, `${label}.end:`);
  }

  /** A store by another function, which names a global itself and is given a local array. */
  private inCallee(array: Memory, leaf: Leaf): void {
    const [outer, name] = [this.lines, `@f${this.count++}`];
    const parameter = array.name.startsWith('@') ? '' : `${this.pointerTo(array.shape)} ${array.name}`;
    this.lines = [];
    this.store(array, leaf, leaf.shape);
    this.header.push(`define void ${name}(${parameter}) {`, ...this.lines, 'ret void', '}');
    this.lines = [...outer, `call void ${name}(${parameter})`];
  }

  private loadInCallee(array: Memory, leaf: Leaf): void {
    const [type, pointer, name] = [nameOf(leaf.shape), this.pointerTo(leaf.shape), `@f${this.count++}`];
    this.header.push(
      `define ${type} ${name}(${pointer} %p) {`,
      `%v = load ${type}, ${pointer} %p, align 1`,
      `ret ${type} %v`,
      '}',
    );
    this.load(array, leaf, leaf.shape, (address) => `call ${type} ${name}(${address})`);
  }
}

export function tableProgram(seed: number, dialect: 'dxil' | 'llvm22'): TableProgram {
  return new Generator(Math.imul(seed + 1, 0x85ebca6b), dialect === 'dxil').program();
}
