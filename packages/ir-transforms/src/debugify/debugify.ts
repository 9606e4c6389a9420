/**
 * `debugify` gives each instruction a line of its own, and each value a variable. `check-debugify`, run after the
 * passes under test, warns of instructions that they made without a location, and says what else was lost.
 * `!llvm.debugify` holds the two counts, as in LLVM, so either half may be LLVM's.
 */
import {
  Builder,
  constantInt,
  type Instruction,
  IrError,
  isDebugIntrinsic,
  isTerminator,
  type MetadataNode,
  printInstruction,
  printName,
} from '@gpuir/ir-core';
import { debugStatementsOf, stripDebugInfo, subprogramOf } from '@gpuir/ir-editing';
import { defineModulePass } from '@gpuir/pass-registry';
import { SyntheticNodes } from './synthetic-nodes.js';

/** The behaviour and the value of the module flag without which LLVM drops all debug info. */
const VERSION_FLAG = { behaviour: 2, name: 'Debug Info Version', version: 3 };

/** The counts come from the input, which may claim billions. */
const MOST_CHECKED = 10_000_000;

export const debugify = defineModulePass({
  name: 'debugify',
  description: 'Give every instruction a made-up line, and every value a variable',
  run(module, { warn }) {
    if (module.getNamedMetadata('llvm.dbg.cu').length > 0) {
      return warn('debugify: the module has debug info already: run strip-debug first');
    }
    const nodes = new SyntheticNodes(module);
    const expression = module.debugNode('DIExpression', []);
    let [lines, variables] = [0, 0];
    for (const fn of module.definitions()) {
      const scope = nodes.subprogram(fn, lines + 1);
      for (const block of fn.blocks()) {
        const instructions = block.instructions();
        const start = block.firstInsertionPoint;
        for (const each of instructions)
          each.setDebugLocation(module.debugNode('DILocation', { line: ++lines, column: 1, scope }));
        // Nothing may stand between a `musttail` call and its `ret`.
        const end = instructions.findIndex((each) => isTerminator(each) || each.hasFlag('musttail'));
        const opening = start === undefined ? 0 : instructions.indexOf(start);
        instructions.slice(0, start === undefined ? 0 : end).forEach((each, i) => {
          const location = each.debugLocation!;
          const variable = nodes.variable(variables + 1, scope, location.getNumber('line')!, each.type);
          if (variable === undefined) return;
          variables++;
          Builder.before(instructions[Math.max(i + 1, opening)]).debugValue(each, variable, expression, location);
        });
      }
    }
    nodes.finish();
    const tuple = (...parts: (number | string)[]): MetadataNode =>
      module.metadataTuple(
        parts.map((part) => (typeof part === 'number' ? constantInt(module.types.i32, part) : part)),
      );
    module.setNamedMetadata('llvm.dbg.cu', [nodes.unit]);
    module.setNamedMetadata('llvm.debugify', [tuple(lines), tuple(variables)]);
    const flags = module
      .getNamedMetadata('llvm.module.flags')
      .filter((flag) => flag.getString(1) !== VERSION_FLAG.name);
    module.setNamedMetadata('llvm.module.flags', [...flags, tuple(...Object.values(VERSION_FLAG))]);
  },
});

export const checkDebugify = defineModulePass({
  name: 'check-debugify',
  description: 'Report the locations and variables that were lost since debugify',
  options: {
    strict: { type: 'boolean', default: false, description: 'Fail if an instruction has no location' },
    strip: { type: 'boolean', default: false, description: 'Remove the debug info afterwards' },
  },
  run(module, { options, warn, decline, count }) {
    const fail = (message: string): never => {
      throw new IrError([{ severity: 'error', file: module.name || undefined, message: `check-debugify: ${message}` }]);
    };
    const [lines, variables] = module.getNamedMetadata('llvm.debugify').map((node) => node.getNumber(0));
    if (lines === undefined || variables === undefined) return fail('debugify has not run on this module');
    const seen = { line: new Set<number | undefined>(), variable: new Set<number>() };
    const unplaced: Instruction[] = [];
    for (const fn of module.definitions().filter(subprogramOf)) {
      const instructions = fn.instructions();
      for (const each of instructions.filter((instruction) => !isDebugIntrinsic(instruction))) {
        seen.line.add(each.debugLocation?.getNumber('line'));
        if (each.debugLocation === undefined && each.opcode !== 'phi' && each.opcode !== 'alloca') unplaced.push(each);
      }
      for (const { variable, values } of debugStatementsOf(instructions)) {
        if (values.every(({ kind }) => kind !== 'undef' && kind !== 'poison'))
          seen.variable.add(Number(variable?.getString('name')));
      }
    }
    // Erasing an instruction rightly loses its line, so these are only remarks.
    for (const [what, made] of [
      ['line', lines],
      ['variable', variables],
    ] as const) {
      for (let number = 1; number <= Math.min(made, MOST_CHECKED); number++) {
        if (seen[what].has(number)) continue;
        decline(`${what} ${number} is missing`);
        count(`${what}s missing`);
      }
    }
    const describe = (each: Instruction): string => `${printInstruction(each).trim()} in ${printName(each.function)}`;
    if (options.strict && unplaced.length > 0)
      fail(`${unplaced.length} instructions have no location, such as ${describe(unplaced[0])}`);
    for (const each of unplaced) warn(`check-debugify: no location on ${describe(each)}`, each);
    if (options.strip) stripDebugInfo(module);
  },
});
