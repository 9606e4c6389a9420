/** What a function's declaration says of its pointers: its attributes, its name, and a kernel's metadata. */
import { baseNameOf } from '@gpuir/ir-analysis';
import { type AttributeList, type AttributeSet, type IrFunction, scalarTypeOf, type Type } from '@gpuir/ir-core';
import type { Inference } from './inference.js';
import { kernelArgumentTypes } from './kernel-arguments.js';
import { signatureInName } from './mangled-names.js';
import type { Shape } from './shapes.js';
import { EVIDENCE } from './solver.js';
import type { SourceType } from './source-types.js';

/** The functions of C's and the GPUs' libraries whose pointers are all `void *` or `char *`. */
const BYTE_FUNCTIONS: ReadonlySet<string> = new Set([
  ...['malloc', 'calloc', 'realloc', 'aligned_alloc', 'free', '_Znwm', '_Znam'],
  ...['memcpy', 'memmove', 'memset', 'memcmp', 'memchr', 'bcmp', 'strlen', 'strcmp', 'strncmp', 'strcpy'],
  ...['printf', 'vprintf', 'sprintf', 'snprintf', 'puts', '__assertfail', '__assert_fail', '__nvvm_reflect'],
  ...['__to_global', '__to_local', '__to_private', '__cxa_begin_catch', '__cxa_allocate_exception', '__cxa_throw'],
]);

/**
 * The intrinsics whose pointers point at the type of another part of their signature, or at its element type. The
 * result is part 0, and the first parameter part 1. Every other pointer of an intrinsic is to `i8`.
 */
const TYPED_INTRINSICS: readonly { readonly names: RegExp; readonly part: number; readonly element?: true }[] = [
  { names: /^(?:masked|vp)\.load$/, part: 0 },
  { names: /^(?:masked|vp)\.store$/, part: 1 },
  { names: /^(?:masked|vp)\.(?:gather|expandload)$|^matrix\.column\.major\.load$/, part: 0, element: true },
  { names: /^(?:masked|vp)\.(?:scatter|compressstore)$|^matrix\.column\.major\.store$/, part: 1, element: true },
  { names: /^nvvm\.(?:ld[gu]\.global|atomic)\.|^amdgcn\.(?:ds\.f|ds\.ordered|(?:\w+\.)?atomic\.)/, part: 0 },
  { names: /^genx\.vload$/, part: 0 },
  { names: /^genx\.vstore$/, part: 1 },
];

/** The type in `byval(T)`, `sret(T)` or the like, which the pointer must point at. */
export function pointeeAttributeOf(attributes: AttributeSet): Type | undefined {
  for (const attribute of attributes.all()) if (attribute.form === 'type') return attribute.type;
  return undefined;
}

/** Fixes the pointees that attributes state. `parameters` are those of a function, or of one call. */
export function readAttributes(inference: Inference, attributes: AttributeList, parameters: readonly Shape[]): void {
  parameters.forEach(({ type, pointers }, index) => {
    const pointee = type.kind === 'pointer' ? pointeeAttributeOf(attributes.parameter(index)) : undefined;
    if (pointee !== undefined) inference.solver.offer(pointers[0], inference.shapes.fresh(pointee));
  });
}

/** Gives the solver all that the declaration of `fn` says. `parts` are its result and its parameters. */
export function readSignature(inference: Inference, fn: IrFunction, parts: readonly Shape[]): void {
  const { solver, shapes, sourceTypes } = inference;
  const parameters = parts.slice(1);
  readAttributes(inference, fn.attributes, parameters);
  if (fn.isIntrinsic || (fn.isDeclaration && BYTE_FUNCTIONS.has(fn.name))) return readIntrinsic(inference, fn, parts);
  if (fn.name === '__translate_sampler_initializer' && parts[0].type.kind === 'pointer') {
    solver.offer(parts[0].pointers[0], shapes.opaqueStruct('opencl.sampler_t'));
  }
  const declared = kernelArgumentTypes(fn) ?? mainParameters(fn) ?? mangledParameters(fn);
  if (declared?.length !== parameters.length) return;
  parameters.forEach(({ type, pointers }, index) => {
    const pointee = type.kind === 'pointer' ? sourceTypes.pointeeOf(declared[index]) : undefined;
    if (pointee !== undefined) solver.suggest(pointers[0], pointee, EVIDENCE.declared);
  });
}

function readIntrinsic({ solver, shapes }: Inference, fn: IrFunction, parts: readonly Shape[]): void {
  const name = baseNameOf(fn) ?? '';
  const row = TYPED_INTRINSICS.find(({ names }) => names.test(name));
  const whole = row && parts.at(row.part);
  const pointee = whole?.type.kind === 'vector' && row?.element ? shapes.memberOf(whole, 0) : whole;
  // What `invariant.start` gives and `invariant.end` takes is a `{}*`.
  const marker = name === 'invariant.start' ? parts[0] : name === 'invariant.end' ? parts[1] : undefined;
  for (const pointer of marker?.pointers ?? []) solver.offer(pointer, shapes.fresh(fn.module.types.struct([])));
  for (const part of parts.filter((each) => each !== marker)) {
    const isTyped = pointee !== undefined && pointee.type.kind !== 'void' && part !== whole;
    for (const pointer of part.pointers) solver.offer(pointer, isTyped ? pointee : shapes.void);
  }
}

const pointerTo = (pointee: SourceType): SourceType => ({ kind: 'pointer', pointee, addressSpace: 0 });
const STRING_LIST = pointerTo(pointerTo({ kind: 'integer', bits: 8 }));

/** C's `main` takes `char **`, used or not, and `lli` refuses to start one that does not. */
function mainParameters({ name, functionType }: IrFunction): SourceType[] | undefined {
  const [count, ...lists] = functionType.parameters;
  if (name !== 'main' || lists.length === 0 || lists.length > 2 || count.kind !== 'integer') return undefined;
  const areHostPointers = lists.every((type) => type.kind === 'pointer' && type.addressSpace === 0);
  return areHostPointers ? [{ kind: 'unknown' }, ...lists.map(() => STRING_LIST)] : undefined;
}

/** Lines the name's parameters up with the function's, which may have `sret` and `this` before them. */
function mangledParameters(fn: IrFunction): SourceType[] | undefined {
  const signature = signatureInName(fn.name);
  if (signature === undefined) return undefined;
  const { parameters } = fn.functionType;
  const declared: SourceType[] = fn.attributes.parameter(0).has('sret') ? [{ kind: 'unknown' }] : [];
  if (signature.scope !== undefined && declared.length + signature.parameters.length + 1 === parameters.length) {
    declared.push(pointerTo({ kind: 'named', name: signature.scope }));
  }
  declared.push(...signature.parameters);
  const fits = (type: Type, index: number): boolean =>
    declared[index]?.kind !== 'pointer' || scalarTypeOf(type).kind === 'pointer';
  return parameters.every(fits) ? declared : undefined;
}
