import { readFileSync } from 'node:fs';
import { type WorkItemModel, workItemModels } from '@gpuir/ir-analysis';
import { parseModule } from '@gpuir/ir-parser';
import { definePlugin, type Plugin, Registry, runRules } from '@gpuir/pass-registry';
import { fileTests } from '@gpuir/pass-testing';
import plugin from '../index.js';

const folder = new URL('../../test/divergent-barrier', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [plugin] })) test(name, run);

const lint = (text: string, ...others: Plugin[]) =>
  runRules(parseModule(text), new Registry([plugin, ...others]))[0].findings;

test('the example kernel has its one finding', () => {
  const text = readFileSync(new URL('../../../../examples/kernels/reverse.ll', import.meta.url), 'utf8');
  expect(lint(text).map(({ kernel, trace }) => [kernel!.name, trace!.length])).toEqual([['reverse', 2]]);
});

test("a third party's model is enough to check its target, and a long trace is cut in the middle", () => {
  const acme: WorkItemModel = {
    name: 'acme',
    kernels: (module) => module.functions().filter((fn) => fn.attributes.fn.has('acme-entry')),
    call(_, callee) {
      if (callee.name === 'acme.thread') return { kind: 'query', query: 'local-id', dimension: 0 };
      return callee.name === 'acme.sync' ? { kind: 'barrier', scope: 'workgroup' } : undefined;
    },
  };
  const text = `declare i1 @acme.thread()
    declare void @acme.sync()
    define void @k() "acme-entry" {
      %v0 = call i1 @acme.thread()
      ${Array.from({ length: 100 }, (_, i) => `%v${i + 1} = xor i1 %v${i}, true`).join('\n')}
      br i1 %v100, label %wait, label %exit
    wait:
      call void @acme.sync()
      br label %exit
    exit:
      ret void
    }`;
  expect(lint(text)).toEqual([]);
  const [{ trace }] = lint(text, definePlugin({ name: 'acme', extensions: [workItemModels.entry(acme)] }));
  expect(trace).toHaveLength(21);
  expect(trace![0].message).toBe('this is the local id, which differs between work-items');
  expect(trace![10].message).toBe('from here it is carried through 82 more steps');
});
