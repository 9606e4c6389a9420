/** The reductions of functions, variables and their signatures. */
import { type Argument, type GlobalProperties, type GlobalValue, type IrFunction, isCallSite } from '@gpuir/ir-core';
import { changeParameters, eraseGlobals, inlineCall, obstacleToInlining } from '@gpuir/ir-editing';
import { defineReduction } from './reduction.js';
import { eraseWithUses, globalsOf, plainValue } from './stand-ins.js';

export const functionBodies = defineReduction({
  name: 'function-bodies',
  description: 'Turn definitions into declarations',
  find: (module) => module.definitions(),
  apply(functions) {
    for (const fn of functions) {
      fn.eraseBlocks(fn.blocks());
      for (const which of ['personality', 'prefix', 'prologue'] as const) fn.setOperand(which, undefined);
      for (const [kind] of fn.allMetadata()) fn.setMetadata(kind, undefined);
      fn.update({ linkage: 'external', comdat: undefined });
    }
  },
});

export const unusedGlobals = defineReduction({
  name: 'unused-globals',
  description: 'Erase the globals that nothing uses',
  find: (module) => globalsOf(module).filter((global) => !global.hasUses && !hasBody(global)),
  apply: (globals) => eraseGlobals(globals),
});

export const globals = defineReduction({
  name: 'globals',
  description: 'Erase globals, and the calls of them',
  find: globalsOf,
  apply(chosen) {
    for (const global of chosen) {
      for (const user of global.users())
        if (user.kind === 'instruction' && user.opcode === 'call' && user.callee === global) eraseWithUses(user);
      global.replaceAllUsesWith(plainValue(global.type));
    }
    eraseGlobals(chosen);
  },
});

export const initializers = defineReduction({
  name: 'initializers',
  description: 'Turn variables into declarations',
  find: (module) =>
    module.variables().filter((variable) => !variable.isDeclaration && variable.linkage !== 'appending'),
  apply(variables) {
    for (const variable of variables) {
      variable.setInitializer(undefined);
      variable.update({ linkage: 'external', comdat: undefined });
    }
  },
});

export const onlyCalls = defineReduction({
  name: 'only-calls',
  description: 'Inline the functions that are called once, and erase them',
  find: (module) =>
    module.definitions().filter((fn) => {
      const [user] = fn.users();
      if (!fn.hasOneUse || !isCallSite(user) || user.calledFunction !== fn || user.function === fn) return false;
      return obstacleToInlining(user) === undefined;
    }),
  apply(functions) {
    for (const fn of functions) {
      const [call] = fn.users();
      if (!isCallSite(call) || call.function === fn || obstacleToInlining(call) !== undefined) continue;
      inlineCall(call);
      eraseGlobals([fn]);
    }
  },
});

export const parameters = defineReduction({
  name: 'parameters',
  description: 'Drop parameters, with what is passed for them',
  find: (module) => module.functions().flatMap((fn) => (canChangeParameters(fn) ? fn.arguments : [])),
  apply(chosen) {
    const dropped = new Set<Argument>(chosen);
    for (const argument of chosen) argument.replaceAllUsesWith(plainValue(argument.type));
    for (const fn of new Set(chosen.map((argument) => argument.parent)))
      changeParameters(
        fn,
        fn.arguments.filter((argument) => !dropped.has(argument)),
      );
  },
});

const PLAIN: GlobalProperties = {
  linkage: 'external',
  preemption: undefined,
  visibility: undefined,
  dllStorage: undefined,
  threadLocal: undefined,
  unnamedAddress: undefined,
  section: undefined,
  partition: undefined,
  comdat: undefined,
  alignment: undefined,
};

export const properties = defineReduction({
  name: 'properties',
  description: 'Reset the linkage, visibility, section, comdat and alignment of globals',
  find: (module) =>
    globalsOf(module).flatMap((global) =>
      (Object.keys(PLAIN) as (keyof GlobalProperties)[]).flatMap((key) =>
        global[key] === PLAIN[key] ? [] : { global, key },
      ),
    ),
  apply(items) {
    for (const { global, key } of items) global.update({ [key]: PLAIN[key] });
  },
});

/** The signatures of intrinsics and of DXIL's operations are fixed. */
export function canChangeParameters(fn: IrFunction): boolean {
  if (fn.isIntrinsic || fn.name.startsWith('dx.op.')) return false;
  return fn
    .uses()
    .every(({ user, index }) => isCallSite(user) && user.calledFunction === fn && index === user.operandCount - 1);
}

function hasBody(global: GlobalValue): boolean {
  return global.kind === 'function' && !global.isDeclaration;
}
