/** Copies a global in two steps: first its header, so that others can name it, and later what it holds. */
import {
  copyInputLocation,
  type FunctionProperties,
  type FunctionType,
  type GlobalProperties,
  type GlobalValue,
  type GlobalVariable,
  InlineAssembly,
  type IrFunction,
  isCallSite,
  undef,
  type VariableProperties,
} from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

/** Everything that `update` can change, to make another global like this one. */
export function propertiesOf(global: IrFunction): FunctionProperties;
export function propertiesOf(global: GlobalVariable): VariableProperties;
export function propertiesOf(global: GlobalValue): GlobalProperties;
export function propertiesOf(global: GlobalValue): GlobalProperties | FunctionProperties | VariableProperties {
  const { linkage, preemption, visibility, dllStorage, threadLocal, unnamedAddress } = global;
  const { section, partition, comdat, alignment } = global;
  // prettier-ignore
  const common = {
    linkage, preemption, visibility, dllStorage, threadLocal, unnamedAddress, section, partition, comdat, alignment,
  };
  if (global.kind === 'function') {
    const { callingConvention, attributes, garbageCollector, preferredAlignment } = global;
    // A spread with more fields after it took a tenth of the time of copying a library.
    return Object.assign(common, { callingConvention, attributes, garbageCollector, preferredAlignment });
  }
  if (global.kind !== 'variable') return common;
  const { isConstant, externallyInitialized, codeModel, sanitizers, attributes } = global;
  return { ...common, isConstant, externallyInitialized, codeModel, sanitizers, attributes };
}

export function declareGlobal(global: GlobalValue, mapper: Mapper): GlobalValue {
  const { target, hooks } = mapper;
  const name = hooks.nameOf?.(global, mapper) ?? global.name;
  const type = hooks.valueTypeOf?.(global, mapper) ?? mapper.type(global.valueType);
  const { addressSpace } = global;
  const comdat =
    global.comdat &&
    (target.getComdat(global.comdat.name) ?? target.setComdat(global.comdat.name, global.comdat.selection));
  let copy: GlobalValue;
  if (global.kind === 'function') {
    const attributes = mapper.attributesOf(global);
    const options = Object.assign(propertiesOf(global), { comdat, addressSpace, attributes });
    copy = target.addFunction(name, type as FunctionType, options);
  } else if (global.kind === 'variable') {
    const attributes = mapper.attributeSet(global.attributes, true);
    copy = target.addVariable(name, type, { ...propertiesOf(global), comdat, addressSpace, attributes });
  } else {
    const unset = undef(target.types.pointer(type, addressSpace));
    copy = target[global.kind === 'alias' ? 'addAlias' : 'addIfunc'](name, type, unset, propertiesOf(global));
  }
  copyInputLocation(global, copy);
  return copy;
}

export function defineGlobal(global: GlobalValue, copy: GlobalValue, mapper: Mapper): void {
  for (const [kind, node] of global.allMetadata()) {
    const mapped = mapper.node(node);
    if (mapped !== null) copy.addMetadata(kind, mapped);
  }
  if (global.kind === 'function' && copy.kind === 'function') {
    defineFunction(global, copy, mapper);
  } else if (global.kind === 'variable' && copy.kind === 'variable') {
    const { initializer } = global;
    if (initializer) copy.setInitializer(mapper.hooks.initializer?.(global, mapper) ?? mapper.constant(initializer));
  } else if ('target' in global && 'target' in copy) {
    copy.setTarget(mapper.hooks.initializer?.(global, mapper) ?? mapper.constant(global.target));
  } else {
    throw new Error(`the ${global.kind} @${global.name} cannot define the ${copy.kind} @${copy.name}`);
  }
}

function moveBody(fn: IrFunction, copy: IrFunction, mapper: Mapper): void {
  const { hooks } = mapper;
  fn.arguments.forEach((argument, index) => mapper.set(argument, copy.arguments[index]));
  copy.adoptBody(fn, {
    typeOf: (instruction) => hooks.typeOf?.(instruction, mapper) ?? mapper.type(instruction.type),
    secondTypeOf: (instruction, written) => hooks.secondTypeOf?.(instruction, mapper) ?? mapper.type(written),
    attributesOf: (call) => mapper.attributesOf(call),
    operand: (operand, user) =>
      operand.kind === 'asm' && isCallSite(user)
        ? new InlineAssembly(user.functionType, operand.assembly, operand.constraints, operand.flags)
        : mapper.value(operand),
    metadata: (metadata) => mapper.metadata(metadata),
  });
}

function defineFunction(fn: IrFunction, copy: IrFunction, mapper: Mapper): void {
  for (const which of ['personality', 'prefix', 'prologue'] as const) {
    const operand = fn[which];
    if (operand !== undefined) copy.setOperand(which, mapper.constant(operand));
  }
  if (mapper.hooks.movesBodies && !fn.isDeclaration && !fn.module.takesBlockAddresses)
    return moveBody(fn, copy, mapper);
  const free = copy.arguments.values();
  for (const argument of fn.arguments) {
    if (mapper.lookup(argument) === undefined) {
      const { value: next } = free.next();
      if (next === undefined) throw new Error(`@${copy.name} has too few parameters: map the other arguments first`);
      mapper.set(argument, next);
    }
    const mapped = mapper.value(argument);
    if (mapped.kind === 'argument' && mapped.parent === copy && mapped.name === '') mapped.setName(argument.name);
  }
  mapper.copyBlocks(fn.blocks(), copy);
}
