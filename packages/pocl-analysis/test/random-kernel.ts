/**
 * Writes a random kernel that always ends and has no data race. Its variables are allocas, for `mem2reg` to turn
 * into phis; its slots are arrays, which stay in memory.
 *
 * Blocks are in a row, and an edge may go anywhere, so cycles overlap and have several entries and exits. An edge
 * back is taken only while its own counter lasts, which only the block before its target refills.
 */

export interface KernelFeatures {
  readonly target: 'spir64' | 'amdgcn';
  readonly slots: boolean;
  readonly calls: boolean;
  readonly barriers: boolean;
  /** For `spir64`: the kernel states this size, and computes with ids in ways that may or may not be even in it. */
  readonly groupSize?: number;
}

const TARGETS = {
  spir64: {
    header: `target triple = "spir64"
declare i64 @_Z12get_local_idj(i32)
declare i64 @_Z12get_group_idj(i32)
declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z14get_local_sizej(i32)
declare void @_Z7barrierj(i32) convergent`,
    kernel: 'spir_kernel',
    stack: 0,
    ids: `%wide.id = call i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %wide.id to i32
  %wide.group = call i64 @_Z12get_group_idj(i32 0)
  %group = trunc i64 %wide.group to i32`,
    barrier: 'call void @_Z7barrierj(i32 3)',
  },
  amdgcn: {
    header: `target datalayout = "A5-p5:32:32"
target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare void @llvm.amdgcn.s.barrier()`,
    kernel: 'amdgpu_kernel',
    stack: 5,
    ids: `%id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()`,
    barrier: 'call void @llvm.amdgcn.s.barrier()',
  },
};

const VARIABLES = ['%v0', '%v1', '%v2', '%v3'];

/** The kernel is `@kernel(ptr addrspace(1) %buffer, i32 %a, i32 %b)`, and its buffer holds four `i32`. */
export function randomKernel(seed: number, features: KernelFeatures): string {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const below = (limit: number): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % limit;
  };
  const helpers = features.calls ? 1 + below(2) : 0;
  const functions = Array.from({ length: helpers + 1 }, (_, i) => new Writer(below, features, i).write(i === helpers));
  const size = features.groupSize ? [`!0 = !{i32 ${features.groupSize}, i32 1, i32 1}`] : [];
  return [TARGETS[features.target].header, ...functions, ...size].join('\n\n') + '\n';
}

class Writer {
  private readonly target;
  private readonly pointer: string;
  private readonly slots: string[];
  /** One operand in this many is the id. Functions differ, so that some have long uniform stretches. */
  private readonly rarity: number;
  private lines: string[] = [];
  private count = 0;

  /** `callees` is how many helpers come before this function. */
  constructor(
    private readonly below: (limit: number) => number,
    private readonly features: KernelFeatures,
    private readonly callees: number,
  ) {
    this.target = TARGETS[features.target];
    this.pointer = `ptr addrspace(${this.target.stack})`;
    this.slots = features.slots ? ['%s0', '%s1', '%s2'] : [];
    this.rarity = this.pick([4, 10, 25, 60]);
  }

  write(isKernel: boolean): string {
    const { pointer, slots } = this;
    const stack = `addrspace(${this.target.stack})`;
    const size = 2 + this.below(isKernel ? 12 : 5);
    const backTo = Array.from({ length: size }, (_, i) =>
      i > 0 && this.below(4) === 0 ? i - this.below(Math.min(i, 5)) : 0,
    );
    const counters = backTo.flatMap((to, i) => (to > 0 ? [`%fuel${i}`] : []));
    const arrays = [...slots, '%spare'];
    this.lines.push('entry:', this.target.ids);
    for (const name of [...VARIABLES, ...counters]) this.lines.push(`${name} = alloca i32, ${stack}`);
    for (const name of arrays) this.lines.push(`${name} = alloca [2 x i32], ${stack}`);
    for (const name of counters) this.store('0', name);
    for (const name of VARIABLES) this.store(this.pick(['%a', '%b', '%group', '1']), name);
    for (const name of arrays) for (const index of ['0', '1']) this.store('%a', this.element(name, index));
    if (!isKernel && this.features.slots) slots.push('%lent');
    this.lines.push('br label %b0');

    for (let i = 0; i < size; i++) {
      this.lines.push(`b${i}:`);
      for (let n = this.below(4); n > 0; n--) this.statement();
      backTo.forEach((to, from) => to === i + 1 && this.store('0', `%fuel${from}`));
      this.terminate(i, size, backTo[i], isKernel);
    }
    this.lines.push(`b${size}:`);
    const total = VARIABLES.reduce((sum, name) => this.value(`add i32 ${sum}, ${this.load(name)}`), '0');
    this.lines.push(isKernel ? 'ret void' : `ret i32 ${this.pick([total, this.operand()])}`);

    const parameters = 'ptr addrspace(1) %buffer, i32 %a, i32 %b';
    const header = isKernel
      ? `${this.target.kernel} void @kernel(${parameters})${this.features.groupSize ? ' !reqd_work_group_size !0' : ''}`
      : `i32 @helper${this.callees}(${parameters}, ${pointer} %lent)`;
    return `define ${header} {\n${this.lines.map((line) => (line.endsWith(':') ? line : `  ${line}`)).join('\n')}\n}`;
  }

  private terminate(i: number, size: number, backTo: number, isKernel: boolean): void {
    const next = `label %b${i + 1}`;
    const later = (): string => `label %b${Math.min(size, i + 1 + this.below(this.pick([3, 3, 8])))}`;
    const kind = this.below(12);
    if (backTo > 0) {
      const used = this.value(`add i32 ${this.load(`%fuel${i}`)}, 1`);
      this.store(used, `%fuel${i}`);
      const lasts = this.value(`icmp ult i32 ${used}, ${2 + this.below(3)}`);
      const again = kind < 6 ? lasts : this.value(`and i1 ${lasts}, ${this.condition()}`);
      this.lines.push(`br i1 ${again}, label %b${backTo}, ${later()}`);
    } else if (kind < 3) {
      this.lines.push(`br ${later()}`);
    } else if (kind < 10) {
      const [first, second] = this.below(2) ? [next, later()] : [later(), next];
      this.lines.push(`br i1 ${this.condition()}, ${first}, ${second}`);
    } else if (kind === 10) {
      const key = this.value(`and i32 ${this.operand()}, 3`);
      this.lines.push(`switch i32 ${key}, ${next} [ i32 0, ${later()} i32 1, ${later()} ]`);
    } else {
      this.lines.push(`br i1 ${this.condition()}, label %leave${i}, ${next}`, `leave${i}:`);
      this.lines.push(isKernel ? 'ret void' : `ret i32 ${this.operand()}`);
    }
  }

  private statement(): void {
    const { features, pointer, slots } = this;
    const kind = this.below(20);
    if (kind < 4 && features.slots) {
      this.store(this.operand(), this.slotAddress());
    } else if (kind === 4 && features.slots && this.below(2)) {
      const [first, second] = [this.pick(slots), this.pick(slots)];
      const either = `select i1 ${this.condition()}, ${pointer} ${first}, ${pointer} ${second}`;
      if (this.below(2)) this.store(this.operand(), this.value(either));
      else this.lines.push(`store i8 ${this.value(`trunc i32 ${this.operand()} to i8`)}, ${pointer} ${first}`);
    } else if (kind >= 5 && kind < 8 && this.callees > 0) {
      const passed = `i32 ${this.operand()}, i32 ${this.operand()}, ${pointer} ${this.pick([...slots, '%spare'])}`;
      const call = `call i32 @helper${this.below(this.callees)}(ptr addrspace(1) %buffer, ${passed})`;
      this.store(this.value(call), this.pick(VARIABLES));
    } else if (kind > 15 && features.groupSize) {
      const variable = this.pick(VARIABLES);
      this.store(
        kind > 17 ? this.index(1) : this.value(`add i32 ${this.load(variable)}, ${features.groupSize}`),
        variable,
      );
    } else if (kind === 8 && features.barriers) {
      this.publish();
    } else {
      const opcode = this.pick(['add', 'add', 'xor', 'sub', 'mul', 'and']);
      const result = kind < 12 ? this.operand() : this.value(`${opcode} i32 ${this.operand()}, ${this.operand()}`);
      this.store(result, this.pick(VARIABLES));
    }
  }

  /** The first work-item changes the buffer, between two barriers. */
  private publish(): void {
    const name = `publish${this.count++}`;
    const [value, address] = [this.operand(), this.bufferAddress()];
    this.lines.push(this.target.barrier);
    this.lines.push(`br i1 ${this.value('icmp eq i32 %id, 0')}, label %${name}, label %${name}.end`, `${name}:`);
    this.lines.push(`store i32 ${value}, ptr addrspace(1) ${address}`, `br label %${name}.end`);
    this.lines.push(`${name}.end:`, this.target.barrier);
  }

  private operand(): string {
    if (this.below(this.rarity) === 0) return '%id';
    if (this.features.groupSize && this.below(6) === 0) return this.index(this.below(3));
    const kind = this.below(12);
    if (kind < 3 && this.features.slots) return this.load(this.slotAddress());
    if (kind === 3) return this.value(`load i32, ptr addrspace(1) ${this.bufferAddress()}`);
    return kind < 9 ? this.load(this.pick(VARIABLES)) : this.pick(['%a', '%b', '1', '2']);
  }

  /** Arithmetic on ids, with constants that are at or next to multiples of the group's size. */
  private index(depth: number): string {
    const size = this.features.groupSize!;
    const constant = (): number => this.pick([size, size, size, 2 * size, 4, 8, size - 1 || 3, size + 1, 2, 1]);
    const query = (name: string): string =>
      this.value(`trunc i64 ${this.value(`call i64 @${name}(i32 ${this.pick([0, 0, 0, 1])})`)} to i32`);
    if (depth === 0) {
      const kind = this.below(8);
      if (kind < 3) return kind < 2 ? query('_Z13get_global_idj') : '%id';
      if (kind === 3)
        return this.value(
          `add nsw i32 ${this.value(`mul nsw i32 %group, ${this.below(2) ? size : query('_Z14get_local_sizej')}`)}, %id`,
        );
      if (kind === 4) return this.value(`mul i32 ${this.pick(['%a', '%b', '%group'])}, ${constant()}`);
      return kind === 5 ? `${this.pick([1, 1, 2, -1, 0]) * constant()}` : this.load(this.pick(VARIABLES));
    }
    const inner = this.index(depth - 1);
    const kind = this.below(14);
    if (kind < 4)
      return this.value(
        `${this.pick(['add', 'add', 'add', 'sub', 'or', 'xor'])} i32 ${inner}, ${this.index(this.below(depth))}`,
      );
    if (kind < 7)
      return this.value(`${this.pick(['udiv', 'sdiv', 'urem', 'srem', 'mul'])} i32 ${inner}, ${constant()}`);
    if (kind < 9)
      return this.value(`${this.pick(['lshr', 'ashr', 'shl'])} i32 ${inner}, ${this.pick([1, 2, 2, 3, 29, 30])}`);
    if (kind === 9) return this.value(`and i32 ${inner}, ${this.pick([-constant(), constant(), constant() - 1])}`);
    if (kind === 10)
      return this.value(
        `sub i32 ${inner}, ${this.value(`${this.pick(['urem', 'srem'])} i32 ${inner}, ${constant()}`)}`,
      );
    if (kind === 11)
      return this.value(`add i32 ${inner}, ${this.pick([2 ** 31 - constant(), -constant(), constant()])}`);
    if (kind === 12)
      return this.value(`select i1 ${this.pick(['true', this.comparison(0)])}, i32 ${inner}, i32 ${this.index(0)}`);
    const bits = this.pick([2, 3, 4, 8]);
    return this.value(`${this.pick(['zext', 'sext'])} i${bits} ${this.value(`trunc i32 ${inner} to i${bits}`)} to i32`);
  }

  private comparison(depth: number): string {
    const predicate = this.pick(['eq', 'ne', 'ult', 'ult', 'ule', 'ugt', 'uge', 'slt', 'slt', 'sle', 'sgt', 'sge']);
    return this.value(`icmp ${predicate} i32 ${this.index(depth)}, ${this.index(0)}`);
  }

  private condition(): string {
    const { groupSize } = this.features;
    if (groupSize && this.below(2) === 0) return this.comparison(this.below(3));
    // The same few uniform tests in several places are what jump threading leaves.
    if (groupSize && this.below(2) === 0) {
      const tested = this.below(3) ? '%a' : this.load('%v0');
      return this.value(
        `icmp ${this.pick(['sgt', 'sgt', 'slt', 'eq'])} i32 ${tested}, ${this.pick(['%b', '%b', 1, 2])}`,
      );
    }
    const key = this.below(4) === 0 ? this.value(`add i32 %id, ${this.operand()}`) : this.operand();
    return this.value(`icmp ${this.pick(['eq', 'ne'])} i32 ${this.value(`and i32 ${key}, ${1 + this.below(3)}`)}, 0`);
  }

  private bufferAddress(): string {
    const index = this.below(3) ? this.below(2) : this.value(`and i32 ${this.load(this.pick(VARIABLES))}, 3`);
    return this.value(`getelementptr i32, ptr addrspace(1) %buffer, i32 ${index}`);
  }

  private slotAddress(): string {
    const index = this.below(8) ? `${this.below(2)}` : this.value(`and i32 ${this.operand()}, 1`);
    return this.element(this.pick(this.slots), index);
  }

  private element(array: string, index: string): string {
    return this.value(`getelementptr i32, ${this.pointer} ${array}, i32 ${index}`);
  }

  private load(address: string): string {
    return this.value(`load i32, ${this.pointer} ${address}`);
  }

  private store(value: string, address: string): void {
    this.lines.push(`store i32 ${value}, ${this.pointer} ${address}`);
  }

  private value(text: string): string {
    this.lines.push(`%t${this.count} = ${text}`);
    return `%t${this.count++}`;
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
