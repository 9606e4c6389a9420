import { parseModule } from '@gpuir/ir-parser';
import { entryPointsOf, shaderModelOf } from './index.js';

const FUNCTIONS = 'declare void @main()\ndeclare void @patch()\n';

function read(metadata: string) {
  const module = parseModule(FUNCTIONS + metadata);
  const entries = entryPointsOf(module).map(({ fn, name, patchConstantFunction }) => [
    fn.name,
    name,
    patchConstantFunction?.name,
  ]);
  return { model: shaderModelOf(module), entries };
}

test("a library's first entry names no function", () => {
  const library = `!dx.shaderModel = !{!0}
    !dx.entryPoints = !{!1, !2}
    !0 = !{!"lib", i32 6, i32 3}
    !1 = !{null, !"", null, null, null}
    !2 = !{void ()* @main, !"exported", null, null, null}`;
  expect(read(library)).toEqual({
    model: { stage: 'lib', major: 6, minor: 3 },
    entries: [['main', 'exported', undefined]],
  });
});

test("a hull shader's patch constant function is found by its tag, not by a value that looks like it", () => {
  const hull = `!dx.entryPoints = !{!0}
    !0 = !{void ()* @main, !"main", null, null, !1}
    !1 = !{i32 0, i64 3, i32 3, !2}
    !2 = !{void ()* @patch, i32 3}`;
  expect(read(hull).entries).toEqual([['main', 'main', 'patch']]);
});

test('missing or malformed metadata gives nothing', () => {
  const nothing = { model: undefined, entries: [] };
  expect(read('')).toEqual(nothing);
  expect(read('!dx.shaderModel = !{!0}\n!dx.entryPoints = !{!0}\n!0 = !{i32 1}')).toEqual(nothing);
});
