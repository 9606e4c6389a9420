/** The rules of variables, aliases and the headers of functions. */
import type { Constant } from '../constants/constant.js';
import { isNullValue } from '../constants/constant-queries.js';
import type { IrFunction } from '../globals/function.js';
import type { GlobalValue, Linkage } from '../globals/global-value.js';
import type { GlobalAlias, GlobalVariable } from '../globals/global-variable.js';
import { reportGlobal, reportType } from '../releases/dated-constructs.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import type { Module } from '../module/module.js';
import { ALWAYS } from '../releases/release.js';
import { isSized, isValidAs } from '../types/type-queries.js';
import { isGlobal } from '../values/value.js';
import { checkAttributeList } from './attribute-rules.js';
import { checkConvention } from './call-rules.js';
import { checkConstant, mayHoldIntrinsics } from './constant-rules.js';
import { checkDialect } from './dialect-rules.js';
import type { Faults, Problem } from './faults.js';
import { checkFunctionAttachments } from './metadata-rules.js';
import { checkNewNodes } from './node-rules.js';
import { isOpaqueValueType, requirePointee, requireType } from './operation-rules.js';

export function checkGlobals(module: Module, faults: Faults): void {
  const soundAliases = new Set<Constant>();
  for (const struct of module.types._structs) {
    for (const field of struct.fields) {
      if (field._releases !== ALWAYS) faults.noteOfModule(checkDialect(module.dialect, field, reportType));
    }
  }
  for (const variable of module._variables) faults.note(variable, checkGlobal(variable) ?? checkVariable(variable));
  for (const alias of module._aliases) faults.note(alias, checkGlobal(alias) ?? checkAlias(alias, soundAliases));
  for (const fn of module._functions) faults.note(fn, checkGlobal(fn) ?? checkFunction(fn));
}

function checkGlobal(global: GlobalValue): Problem {
  const { linkage, isDeclaration } = global;
  if (isDeclaration && linkage !== 'external' && linkage !== 'extern_weak') return `a declaration cannot be ${linkage}`;
  if (!isDeclaration && linkage === 'extern_weak') return 'a definition cannot be extern_weak';
  if (global.hasLocalLinkage && global.visibility) return `a symbol that is ${linkage} cannot be ${global.visibility}`;
  if (global.kind !== 'variable' && (linkage === 'appending' || linkage === 'common'))
    return `only a variable can be ${linkage}`;
  const isElsewhere = isDeclaration || linkage === 'available_externally';
  if (global.comdat && isElsewhere) return 'a declaration cannot be in a comdat';
  if (global.dllStorage === 'dllimport' && !isElsewhere && global.kind !== 'alias')
    return 'a definition cannot be dllimport';
  if (linkage === 'private' && global.module._comdats.has(global.name) && /windows|win32/.test(global.module.triple)) {
    return 'on Windows the key of a comdat cannot be private';
  }
  const { alignment, comdat, module } = global;
  if (alignment !== undefined && !(Number.isInteger(Math.log2(alignment)) && alignment >= 1 && alignment <= 2 ** 32)) {
    return `the alignment ${alignment} is not a power of two up to 2^32`;
  }
  if (comdat && module._comdats.get(comdat.name) !== comdat) return `the comdat $${comdat.name} is not this module's`;
  if (global.hasLocalLinkage && global.dllStorage && !mayBeLlvm37(module.dialect))
    return `a symbol that is ${linkage} cannot be ${global.dllStorage}`;
  if (
    global.dllStorage &&
    (global.visibility === 'hidden' ||
      (global.dllStorage === 'dllimport' && (global.visibility || global.preemption === 'dso_local'))) &&
    module.dialect.oldest >= 7
  ) {
    return `a symbol that is ${global.dllStorage} cannot be ${global.visibility ?? global.preemption}`;
  }
  if (global.kind === 'function' && global.threadLocal) return 'a function cannot be thread_local';
  if (
    global.kind !== 'variable' &&
    global.kind !== 'function' &&
    (global.section ?? comdat ?? alignment) !== undefined
  ) {
    return `an ${global.kind} has no section, comdat or alignment`;
  }
  if (global.valueType.types !== module.types) return 'its type belongs to another module';
  for (let each = global._attachments; each !== null; each = each.next) {
    const problem = checkNewNodes(module, each.node);
    if (problem !== undefined) return problem;
  }
  const absence = checkDialect(global.module.dialect, global, reportGlobal);
  if (absence !== undefined) return absence;
  for (const operand of (global._unread === null && global._operands) || []) {
    const problem = operand && checkConstant(operand, module, mayHoldIntrinsics(module));
    if (problem !== undefined) return problem;
  }
  return undefined;
}

function checkVariable(variable: GlobalVariable): Problem {
  const { valueType, linkage, name } = variable;
  if (linkage === 'appending' && valueType.kind !== 'array') return 'only an array can be appending';
  if (valueType.kind === 'function' || !isValidAs('pointee', valueType)) return `a variable cannot hold ${valueType}`;
  const hasOwnRules = linkage === 'common' || name.startsWith('llvm.');
  const initializer = variable._unread === null || hasOwnRules ? variable.initializer : undefined;
  if (initializer === undefined) return undefined;
  if (variable.module.dialect.oldest >= 21 && !isSized(valueType))
    return `a variable that holds ${valueType} can have no initializer`;
  if (linkage === 'common' && (!isNullValue(initializer) || variable.isConstant || variable.comdat)) {
    return 'a common variable must be zero, not constant, and in no comdat';
  }
  const problem = requireType('the initializer', initializer.type, valueType);
  return problem ?? (name.startsWith('llvm.') ? checkSpecialVariable(variable, initializer) : undefined);
}

function checkSpecialVariable({ name, linkage, valueType }: GlobalVariable, initializer: Constant): Problem {
  const isUsedList = name === 'llvm.used' || name === 'llvm.compiler.used';
  if (!isUsedList && name !== 'llvm.global_ctors' && name !== 'llvm.global_dtors') return undefined;
  if (linkage !== 'appending' || valueType.kind !== 'array') return `@${name} must be an appending array`;
  const element = valueType.element;
  if (!isUsedList) {
    const [priority, fn, data = fn, extra] = element.kind === 'struct' ? element.fields : [];
    const callee = fn?.kind === 'pointer' ? (fn.pointee ?? fn) : undefined;
    const isCallable = callee === fn || (callee?.kind === 'function' && callee.parameters.length === 0);
    const fits = priority === element.types.i32 && callee && isCallable && data.kind === 'pointer' && !extra;
    return fits ? undefined : `the elements of @${name} must be a priority, a function and optionally a pointer`;
  }
  const namesGlobal = (member: Constant): boolean =>
    member.kind === 'expression' ? namesGlobal(member.operand(0)) : isGlobal(member) && member.name !== '';
  const members = initializer.kind === 'aggregate' ? initializer.elements : undefined;
  const fits = element.kind === 'pointer' && (valueType.length === 0 || members?.every(namesGlobal));
  return fits ? undefined : `the elements of @${name} must be named globals`;
}

const ALIAS_LINKAGES: readonly Linkage[] = [
  'private',
  'internal',
  'external',
  'available_externally',
  'weak',
  'weak_odr',
  'linkonce',
  'linkonce_odr',
];

/** `sound` holds the constants already known to lead to definitions, which keeps a chain of aliases linear. */
function checkAlias(alias: GlobalAlias, sound: Set<Constant>): Problem {
  const target = alias.target;
  if (!ALIAS_LINKAGES.includes(alias.linkage)) return `an ${alias.kind} cannot be ${alias.linkage}`;
  if (target.type.kind !== 'pointer') return `an ${alias.kind} must name a pointer`;
  if (alias.kind === 'ifunc') return undefined;
  if (target.type !== alias.type) return requireType('the aliasee', target.type, alias.type);
  if (!isGlobal(target) && target.kind !== 'expression') return 'an alias must name a global or an expression';
  let base = target as Constant;
  while (base.kind === 'expression') base = base.operand(0);
  if (base.kind === 'undef' || base.kind === 'poison') return `an alias cannot name what is computed from ${base.kind}`;
  const open = new Set<Constant>([alias]);
  const stack: { constant: Constant; rest: Constant[] }[] = [{ constant: alias, rest: [target] }];
  while (stack.length > 0) {
    const next = stack.at(-1)!.rest.pop();
    if (next === undefined) {
      const { constant } = stack.pop()!;
      open.delete(constant);
      sound.add(constant);
    } else if (open.has(next)) {
      return 'aliases cannot form a cycle';
    } else if (isGlobal(next) && next.isDeclaration) {
      return 'an alias must lead to a definition';
    } else if (next.kind === 'alias' && next.isInterposable) {
      return 'an alias cannot lead to one that the linker may replace';
    } else if (!sound.has(next) && (next.kind === 'alias' || next.kind === 'expression')) {
      open.add(next);
      stack.push({ constant: next, rest: next.kind === 'expression' ? next.operands() : [next.target] });
    }
  }
  return requirePointee(target.type, alias.valueType);
}

/** These conventions have no room for a variable number of arguments. */
const FIXED_CONVENTIONS = ['fastcc', 'coldcc', 'intel_ocl_bicc', 'ptx_kernel', 'ptx_device'];

/** After LLVM 3.7 these have none either, and no result. */
const KERNEL_CONVENTIONS = ['amdgpu_kernel', 'spir_kernel'];

function checkFunction(fn: IrFunction): Problem {
  const { returnType, parameters, variadic } = fn.functionType;
  const { attributes } = fn;
  if (fn.isIntrinsic && !fn.isDeclaration) return 'an intrinsic cannot have a body';
  const special = fn.isIntrinsic
    ? undefined
    : [returnType, ...parameters].find(({ kind }) => kind === 'metadata' || kind === 'token');
  if (special) return `only an intrinsic may take or return ${special}`;
  const isKernel = KERNEL_CONVENTIONS.includes(fn.callingConvention) && !mayBeLlvm37(fn.module.dialect);
  if (variadic && (isKernel || FIXED_CONVENTIONS.includes(fn.callingConvention)))
    return `a ${fn.callingConvention} function cannot be variadic`;
  if (isKernel && returnType.kind !== 'void') return `a ${fn.callingConvention} function must return void`;
  if (returnType.kind !== 'void' && (attributes.parameter(0).has('sret') || attributes.parameter(1).has('sret')))
    return 'a function with sret must return void';
  if (attributes.fn.has('builtin')) return 'only a call can be builtin';
  if (attributes.fn.has('optnone') && !attributes.fn.has('noinline')) return 'optnone needs noinline';
  if (attributes.fn.has('jumptable') && fn.unnamedAddress !== 'unnamed_addr') return 'jumptable needs unnamed_addr';
  if (fn.isDeclaration && fn.personality) return 'a declaration cannot have a personality';
  if (parameters.some(({ kind }) => kind === 'label') && fn.module.dialect.oldest >= 20)
    return 'a parameter cannot be a label';
  if (parameters.some(isOpaqueValueType)) return 'a parameter cannot be a struct without a body';
  const misplaced = fn.isIntrinsic
    ? undefined
    : ['immarg', 'elementtype'].find((name) => attributes.parameters.some((set) => set.has(name)));
  if (misplaced) return `only an intrinsic may have the attribute ${misplaced}`;
  const count = parameters.length;
  return (
    checkConvention(fn.callingConvention) ??
    checkAttributeList(attributes, returnType, count, count, (i) => parameters[i]) ??
    checkFunctionAttachments(fn)
  );
}
