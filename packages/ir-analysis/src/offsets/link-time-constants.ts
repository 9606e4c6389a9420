/** Which constants may stand in a global's initializer, and what number a null pointer is. */
import { type Constant, type GlobalValue, isConstant, type Module, type PointerType, type Value } from '@gpuir/ir-core';
import { foldConstant } from '../folding/folder.js';

const AMDGPU_TRIPLE = /^amdg(cn|pu)/;

/** Region, group and private memory, where 0 is an address like any other. */
const AMDGPU_SEGMENTS: readonly number[] = [2, 3, 5];

/** Flat, global and constant memory, as GPU targets number them. Group and private memory are placed at run time. */
const PLACED_BY_LINKER: readonly number[] = [0, 1, 2, 4];

/** The bits that an `addrspacecast` of a null pointer to that address space gives: all ones in AMDGPU's segments. */
export function nullAddressOf(module: Module, addressSpace: number): bigint {
  const isSegment = AMDGPU_TRIPLE.test(module.triple) && AMDGPU_SEGMENTS.includes(addressSpace);
  return isSegment || module.dataLayout.isNullAllOnes(addressSpace)
    ? BigInt.asUintN(module.dataLayout.pointerBits(addressSpace), -1n)
    : 0n;
}

/**
 * Whether a linker can compute the value: it is made of numbers, and of addresses that are fixed before the program
 * starts, each with at most a constant offset. The address of group memory or of a thread-local variable is not.
 */
export function isLinkTimeConstant(value: Value): value is Constant {
  if (!isConstant(value)) return false;
  switch (value.kind) {
    case 'aggregate':
      return value.elements.every(isLinkTimeConstant);
    case 'splat':
      return isLinkTimeConstant(value.element);
    case 'int':
    case 'float':
    case 'string':
    case 'zero':
    case 'undef':
    case 'poison':
      return true;
    default:
      return isRelocatable(value);
  }
}

/** Whether it is one number, or one symbol plus a number. */
function isRelocatable(constant: Constant): boolean {
  switch (constant.kind) {
    case 'int':
    case 'null':
    case 'block-address':
      return true;
    case 'variable':
    case 'function':
      return hasFixedAddress(constant);
    case 'alias':
      return hasFixedAddress(constant) && isRelocatable(constant.target);
    case 'expression':
      break;
    default:
      return false;
  }
  const [first, ...rest] = constant.operands();
  const { type } = constant;
  const { dataLayout, triple } = type.types.module;
  if (type.kind === 'vector' || !isRelocatable(first) || !rest.every((each) => each.kind === 'int')) return false;
  switch (constant.opcode) {
    case 'getelementptr':
    case 'add':
    case 'sub':
      return true;
    case 'bitcast':
      return type.kind === 'pointer' || first.kind === 'int';
    case 'ptrtoint':
    case 'inttoptr':
      return dataLayout.bitSizeOf(type) === dataLayout.bitSizeOf(first.type) || isNumber(first) || isNumber(constant);
    case 'addrspacecast': {
      const [from, to] = [first.type, type].map((each) => (each as PointerType).addressSpace);
      return PLACED_BY_LINKER.includes(from) && to === (/^(spir|genx)/.test(triple) ? 4 : 0);
    }
    default:
      return false;
  }
}

function isNumber(constant: Constant): boolean {
  return foldConstant(constant).kind === 'int';
}

function hasFixedAddress(global: GlobalValue): boolean {
  const { module, addressSpace } = global;
  if (global.threadLocal !== undefined || global.dllStorage === 'dllimport') return false;
  return (
    global.kind === 'function' ||
    (PLACED_BY_LINKER.includes(addressSpace) && nullAddressOf(module, addressSpace) === 0n)
  );
}
