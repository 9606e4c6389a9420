import { type GlobalVariable, nullValue } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import dxil from '../index.js';

const folder = new URL('../../test/hlsl-hca', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [dxil] })) test(name, run);

describe('a shared table is not used again', () => {
  const body = '{\n%t = alloca [1 x i32]\nstore i32 1, ptr %t\n%v = load i32, ptr %t\nret i32 %v\n}';

  test.each<[string, (table: GlobalVariable) => void]>([
    ['once it is writable', (table) => table.update({ isConstant: false })],
    ['once it holds something else', (table) => table.setInitializer(nullValue(table.valueType))],
    [
      'once it is erased',
      (table) => {
        table.replaceAllUsesWith(nullValue(table.type));
        table.erase();
      },
    ],
  ])('%s', (_, spoil) => {
    const module = parseModule(`define i32 @f() ${body}\ndefine i32 @g() ${body}`);
    let first: GlobalVariable | undefined;
    runPipeline(module, parsePipeline('hlsl-hca<merge>', new Registry([dxil])), {
      instruments: [
        { needsWholeModule: true, afterStep: () => void (first ?? spoil((first = module.variables()[0]))) },
      ],
      verify: 'never',
    });
    const table = module.getFunction('g')!.entry.first!.operand(0);
    expect([table.kind, table === first]).toEqual(['variable', false]);
  });
});
