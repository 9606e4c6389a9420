/** Records such as `#dbg_value`, which are no instructions, took the place of the calls of `llvm.dbg.*`. */
import { AttributeList, AttributeSet, Builder, type MetadataNode, MetadataOperand } from '@gpuir/ir-core';
import { declareIntrinsic } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

const ATTRIBUTES = new AttributeList(AttributeSet.of('nounwind'));

export const debugRecords: ConversionStep = {
  release: 19,
  down(conversion) {
    const { module } = conversion;
    if (conversion.nodes('DILocation').length === 0) return;
    for (const fn of module.definitions()) {
      for (const instruction of fn.instructions()) {
        const records = instruction.debugRecords();
        for (const record of records) fn.setDebugRecord(record, undefined);
        for (const { kind, operands } of records) {
          const args = operands.slice(0, -1).map((operand) => new MetadataOperand(module, operand));
          const types = args.map(({ type }) => type);
          const callee = declareIntrinsic(conversion, `llvm.dbg.${kind}`, module.types.void, types, ATTRIBUTES);
          const builder = Builder.before(instruction);
          builder.debugLocation = operands.at(-1) as MetadataNode;
          builder.call(callee, args);
        }
      }
    }
  },
  up(conversion) {
    conversion.replaceCalls(/^dbg\.(?:value|declare|assign|label)$/, (call, builder) => {
      const operands = call.arguments().flatMap((each) => (each.kind === 'metadata' ? [each.metadata] : []));
      const location = call.debugLocation;
      if (location === undefined) conversion.dropDebugInfo('a call of llvm.dbg.* that has no location', call.function);
      else builder.debugRecord(call.calledFunction!.name.slice('llvm.dbg.'.length), [...operands, location]);
      return null;
    });
  },
};
