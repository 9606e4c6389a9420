import { parseModule } from '@gpuir/ir-parser';
import fc from 'fast-check';
import { acceptedText, editPlans } from '../../test/random-edits.js';
import { dialectName, dialects, Module, verifyModule } from '../index.js';

test('what passes the verifier after random edits reads back, and passes again', () => {
  let accepted = 0;
  const readsBack = (plan) => {
    const text = acceptedText(plan);
    if (text === undefined) return;
    accepted++;
    expect(verifyModule(parseModule(text, { from: dialectName(plan.dialect) }))).toEqual([]);
  };
  fc.assert(fc.property(editPlans, readsBack), { seed: 1, numRuns: 60 });
  expect(accepted).toBeGreaterThan(20);
});

describe('what belongs to another module', () => {
  const [ours, theirs] = [0, 1].map(() => new Module({ dialect: dialects.llvm14 }));

  test('cannot be part of a type', () => {
    expect(() => ours.types.array(theirs.types.i8, 2)).toThrow('the type i8 belongs to another module');
    expect(() => ours.addVariable('v', theirs.types.i8)).toThrow('the type i8 belongs to another module');
  });

  test('cannot be named by metadata', () => {
    ours.setNamedMetadata('notes', [ours.metadataTuple([theirs.metadataTuple([])])]);
    expect(verifyModule(ours)).toMatchObject([{ message: 'a metadata node names one of another module' }]);
  });
});

test.each([
  [{ filename: 'a' }, "DIFile needs the field 'directory'"],
  [{ filename: 'a', directory: 3 }, "the field 'directory' of a DIFile cannot hold that"],
  [{ filename: 'a', directory: '', source: '' }, "dxil has no field 'source' of DIFile: it came with LLVM 7"],
])('a node that a pass makes of %j is checked once something names it', (fields, message) => {
  const module = new Module({ dialect: dialects.dxil });
  const node = module.debugNode('DIFile', fields);
  expect(verifyModule(module)).toEqual([]);
  module.setNamedMetadata('notes', [module.metadataTuple([node])]);
  expect(verifyModule(module)).toMatchObject([{ message }]);
});
