/** Turns a launch's arguments into the constants that the kernel is compiled with, or makes them up. */
import type { BoundBuffer, HostPointer, Sampler } from '@gpuir/ir-analysis';
import { type Argument, floatFromNumber, fromByteString, memberCountOf, memberTypeOf, type Type } from '@gpuir/ir-core';
import { counted } from '../checks/wording.js';
import { fieldsOf } from '../compiler/accesses.js';
import { floatConstant } from '../compiler/floats.js';
import { copiedTypeOf, type FunctionCompiler } from '../compiler/function-compiler.js';
import { writeBits } from '../compiler/globals.js';
import type { KernelCompiler } from '../compiler/kernel-compiler.js';
import { bitsOf, formOf, integerConstant, pointerConstant, type Scalar, scalarTypesOf } from '../compiler/scalars.js';
import { namesOf } from '../compiler/source-names.js';
import { compileQuery } from '../compiler/work-item-operations.js';
import { LaunchError } from '../launch-error.js';
import { fitsInteger, parseNumber } from '../numbers/number-text.js';
import type { LaunchArgument } from './description.js';
import type { Inputs } from './inputs.js';

type Leaf = number | bigint | HostPointer;

const NULL: HostPointer = { allocation: 0, offset: 0 };

/** Group memory whose size is not given, with made-up inputs. */
export const UNBOUNDED_SHARED = { size: 2 ** 16 };

const isList = (given: LaunchArgument | undefined): given is readonly LaunchArgument[] => Array.isArray(given);
const isComposite = (type: Type): boolean => ['struct', 'array', 'vector'].includes(type.kind);
const show = (given: LaunchArgument): string =>
  JSON.stringify(given, (_, each: unknown) => (typeof each === 'bigint' ? `${each}` : each));

/** What the source calls a parameter, if the IR remembers. */
function sourceNameOf({ parent, index, name }: Argument): string {
  const variables = parent.getMetadata('dbg')?.getNode('retainedNodes')?.operands ?? [];
  const variable = variables.find((node) => node?.kind === 'node' && node.getNumber('arg') === index + 1);
  const debugName = variable?.kind === 'node' ? variable.getString('name') : undefined;
  return fromByteString(parent.getMetadata('kernel_arg_name')?.getString(index) ?? debugName ?? name);
}

export class KernelArguments {
  /** What was made up, as `n = 64`. */
  readonly madeUp: string[] = [];

  constructor(
    private readonly compiler: KernelCompiler,
    private readonly inputs: Inputs,
    private readonly given: readonly LaunchArgument[] = [],
  ) {}

  scalarsFor(function_: FunctionCompiler): Scalar[][] {
    const { kernel, isMadeUp } = this.inputs;
    const rows = kernel.arguments.map((argument) => this.compiler.workItems.argument(argument));
    const wanted = kernel.arguments.filter(({ index }) => rows[index]?.kind !== 'query');
    if (!isMadeUp && wanted.length !== this.given.length) {
      const list = wanted.map((each) =>
        `${copiedTypeOf(each, ['byval', 'byref']) ?? each.type} ${sourceNameOf(each)}`.trim(),
      );
      const next = wanted[this.given.length];
      const problem = next
        ? `${this.nameOf(next)} is missing`
        : `the launch gives ${counted(this.given.length, 'argument')}`;
      throw new LaunchError(`${problem}: '${namesOf(kernel)[0]}' takes ${wanted.length} (${list.join(', ')})`);
    }
    return kernel.arguments.map((argument) => {
      const row = rows[argument.index];
      return row?.kind === 'query'
        ? compileQuery(function_, row, argument.type)
        : this.scalarsOf(argument, this.given[wanted.indexOf(argument)]);
    });
  }

  private nameOf(argument: Argument): string {
    const name = sourceNameOf(argument);
    return `argument ${argument.index + 1}${name && ` ('${name}')`}`;
  }

  private scalarsOf(argument: Argument, given: LaunchArgument | undefined): Scalar[] {
    const inMemory = copiedTypeOf(argument, ['byval', 'byref']);
    const type = inMemory ?? argument.type;
    const leaves = this.leavesOf(type, given, argument, this.nameOf(argument));
    if (inMemory === undefined) {
      const types = scalarTypesOf(type);
      return leaves.map((leaf, i) => {
        if (typeof leaf === 'object') return pointerConstant(types[i], leaf.allocation, leaf.offset);
        return types[i].kind === 'float'
          ? floatConstant(types[i], Number(leaf))
          : integerConstant(types[i], BigInt(leaf));
      });
    }
    const image = new Uint8Array(argument.parent.module.dataLayout.allocSizeOf(type));
    fieldsOf(type)!.forEach(({ type: each, offset, bytes }, i) => {
      const leaf = leaves[i];
      if (typeof leaf === 'object') writeBits(image, offset, bytes, this.compiler.globals.addressOf(leaf, each));
      else
        writeBits(
          image,
          offset,
          bytes,
          each.kind === 'float' ? floatFromNumber(each.format, Number(leaf)) : BigInt(leaf),
        );
    });
    const plan = { kind: 'constant', label: this.nameOf(argument), size: image.length } as const;
    return [
      pointerConstant(
        argument.type,
        this.compiler.program.layout.add({ ...plan, initialize: (bytes) => bytes.set(image) }).id,
        0,
      ),
    ];
  }

  private leavesOf(type: Type, given: LaunchArgument | undefined, argument: Argument, where: string): Leaf[] {
    if (!isComposite(type)) {
      // A struct of one member may be passed as that member.
      while (isList(given) && given.length === 1) given = given[0];
      return [
        formOf(type) === 'pointer'
          ? this.pointerOf(type, given, argument, where)
          : this.numberOf(type, given, argument, where),
      ];
    }
    const members = Array.from({ length: memberCountOf(type) }, (_, i) => memberTypeOf(type, i)!);
    if (given === undefined)
      return members.flatMap((member, i) => this.leavesOf(member, given, argument, `${where}[${i}]`));
    if (members.length === 1 && !(isList(given) && given.length === 1))
      return this.leavesOf(members[0], given, argument, where);
    // clang spells padding as an array of bytes, which a list may leave out.
    const isPadding = (member: Type, i: number): boolean =>
      type.kind === 'struct' && i > 0 && member.kind === 'array' && member.element === type.types.i8;
    const list = isList(given) ? [...given] : undefined;
    if (list?.length === 3 && type.kind === 'vector' && members.length === 4) list.push(0);
    if (
      list === undefined ||
      list.length > members.length ||
      list.length < members.filter((each, i) => !isPadding(each, i)).length
    )
      throw new LaunchError(
        `${where} is ${type}, so it needs a list of ${members.filter((each, i) => !isPadding(each, i)).length}, not ${show(given)}`,
      );
    let next = 0;
    return members.flatMap((member, i) => {
      const item = list[next];
      const isSkipped =
        isPadding(member, i) &&
        list.length < members.length &&
        !(isList(item) && item.length === memberCountOf(member));
      if (isSkipped) return scalarTypesOf(member).map(() => 0);
      if (item === undefined) throw new LaunchError(`${where} is ${type}, and its list is too short`);
      return this.leavesOf(member, item, argument, `${where}[${next++}]`);
    });
  }

  private numberOf(type: Type, given: LaunchArgument | undefined, argument: Argument, where: string): number | bigint {
    if (given === undefined) {
      const { groups, groupSize } = this.inputs;
      const value =
        type.kind === 'float' ? 0.5 : Math.min(groups[0] * groupSize[0], Math.max(1, 2 ** (bitsOf(type) - 1) - 1));
      if (type === argument.type) this.madeUp.push(`${sourceNameOf(argument) || where} = ${value}`);
      return value;
    }
    if (type.kind === 'integer' && type.bits === 64) {
      const { inputs, compiler } = this;
      if (typeof given === 'string' && inputs.buffers.has(given))
        return compiler.globals.addressOf(inputs.named(given, where).pointer, type);
      if (typeof given === 'object' && given !== null && 'texture' in given)
        return compiler.globals.addressOf(inputs.handleOf(given, where), type);
    }
    const value = typeof given === 'string' ? parseNumber(given) : typeof given === 'boolean' ? Number(given) : given;
    if (
      (typeof value === 'number' || typeof value === 'bigint') &&
      (type.kind === 'float' || fitsInteger(value, bitsOf(type)))
    )
      return value;
    throw new LaunchError(`${where} is ${type}, which cannot be ${show(given)}`);
  }

  private pointerOf(type: Type, given: LaunchArgument | undefined, argument: Argument, where: string): HostPointer {
    const { inputs, compiler } = this;
    if (given === null) return NULL;
    const isLocal = this.isGroupMemory(type, argument);
    const wantsLocal = typeof given === 'object' && 'local' in given;
    if (isLocal && (wantsLocal || given === undefined)) {
      const label = `the group-shared memory of ${where}`;
      const size = wantsLocal ? given.local : UNBOUNDED_SHARED.size;
      return { allocation: compiler.program.layout.add({ kind: 'group', label, size }).id, offset: 0 };
    }
    if (isLocal)
      throw new LaunchError(
        `${where} points to group-shared memory, so it needs { "local": BYTES }, not ${show(given!)}`,
      );
    let bound: BoundBuffer | Sampler | undefined;
    if (typeof given === 'string') bound = inputs.named(given, where);
    else if (typeof given === 'object' && 'address' in given) bound = given;
    else if (given !== undefined)
      throw new LaunchError(`${where} is a pointer, so it needs the name of a buffer, not ${show(given)}`);
    for (const target of type === argument.type ? compiler.targets : []) {
      const pointer = target.argument?.(argument, bound);
      if (pointer !== undefined) return pointer;
    }
    if (bound !== undefined && 'filter' in bound) throw new LaunchError(`${where} is not a sampler`);
    return (bound ?? inputs.makeUpBuffer(where)).pointer;
  }

  /** On a CPU, only OpenCL's metadata remembers the address space. */
  private isGroupMemory(type: Type, argument: Argument): boolean {
    if (type === argument.type && argument.parent.getMetadata('kernel_arg_addr_space')?.getNumber(argument.index) === 3)
      return true;
    return type.kind === 'pointer' && this.compiler.workItems.memoryKind(type.addressSpace) === 'group';
  }
}
