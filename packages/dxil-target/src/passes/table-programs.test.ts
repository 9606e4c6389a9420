import { verifyModule } from '@gpuir/ir-core';
import { runFunction } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import { parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import { tableProgram } from '../../test/table-programs.js';
import dxil from '../index.js';

const registry = new Registry([dxil]);
/** `GPUIR_PROGRAMS=20000` makes it a campaign. */
const count = Number(process.env.GPUIR_PROGRAMS ?? 150);
const PIPELINES = ['hlsl-hca<nested>', 'hlsl-hca', 'hlsl-hca<nested;merge>'];

test.each(['dxil', 'llvm22'] as const)(
  'programs that fill tables keep their results, in %s',
  (dialect) => {
    const changed = { hoisted: 0, initialized: 0, either: 0 };
    for (let seed = 0; seed < count; seed++) {
      const { text, result } = tableProgram(seed, dialect);
      const module = parseModule(text, { from: dialect });
      const changes = (passes: string): number => {
        const before = module.editCount;
        runPipeline(module, parsePipeline(passes, registry), { verify: 'never' });
        return Number(module.editCount !== before);
      };
      const editCount = module.editCount;
      changed.hoisted += changes(PIPELINES[seed % PIPELINES.length]);
      changed.initialized += changes('dxil-fix-array-init');
      changed.either += Number(module.editCount !== editCount);
      const outcome = [
        ...verifyModule(module).map(({ message }) => message),
        ...runFunction(module, 'main', ['0']),
      ].join();
      if (outcome !== `i64 ${result}`) throw new Error(`seed ${seed} gives ${outcome}, not ${result}:\n${text}`);
    }
    if (process.env.GPUIR_PROGRAMS) console.log(dialect, changed);
    expect(Math.min(changed.hoisted, changed.initialized)).toBeGreaterThan(count / 10);
  },
  1000 * count,
);
