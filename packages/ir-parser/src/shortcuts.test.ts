import { IrError, printModule, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../ir-core/test/generated-module.js';
import { dialectFiles, sample } from '../test/text.js';
import { parseText } from './parse-module.js';

/** All that a user could see of reading the text, editing it and printing it. */
function outcomeOf(text, takesShortcuts, edit = () => {}) {
  try {
    const module = parseText(text, {}, takesShortcuts);
    const errors = verifyModule(module);
    if (errors.length === 0) edit(module);
    return { errors, later: verifyModule(module), printed: printModule(module), warnings: module.warnings };
  } catch (error) {
    if (!(error instanceof IrError)) throw error;
    return error.diagnostics;
  }
}

const requireSameOutcome = (text, edit) => expect(outcomeOf(text, true, edit)).toEqual(outcomeOf(text, false, edit));

const GLOBALS = `%pair = type { i8, [2 x i16] }
%wide = type { i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8 }
@a = global [2 x %pair] [%pair { i8 -128, [2 x i16] [i16 0, i16 32767] }, %pair zeroinitializer]
@b = constant <{ ptr, [3 x i8], i64 }> <{ ptr @c, [3 x i8] c"a\\22\\00", i64 -9223372036854775808 }>, align 8
@c = global [3 x ptr] [ptr null, ptr undef, ptr @a]
`;

const bodyNamed = (name) => `
define i32 @${name}(i32 %0, ptr %p) {
  %2 = load i32, ptr @a, align 4, !dbg !4
  %sum = add nsw i32 %2, %0, !dbg !5
  %3 = getelementptr inbounds %pair, ptr %p, i32 0, i32 1
  br label %4

4:                                                ; preds = %4, %1
  %5 = phi i32 [ %sum, %1 ], [ %6, %4 ]
  %6 = call i32 @f(i32 noundef %5, ptr @c), !note !6
  store i32 %6, ptr %3, align 4
  store i8 -128, ptr @b, align 16
  store i64 4294967296, ptr getelementptr (i8, ptr @a, i64 12), align 4
  %far = getelementptr [99 x %wide], ptr @c, i64 -1, i64 42, i32 10
  %near = getelementptr [99 x %wide], ptr @a, i64 0, i64 98, i32 9
  %both = call range(i32 0, 64) i32 @f(i32 64, ptr @b)
  %known = call i32 @f(i32 -2147483648, ptr @c)
  %7 = icmp eq i32 %6, 7
  br i1 %7, label %4, label %8

8:                                                ; preds = %4
  ret i32 %6
}
`;

const NODES = `
!0 = !DIBasicType(name: "a", size: 8, encoding: DW_ATE_signed, flags: DIFlagPublic | DIFlagVector)
!1 = !DIBasicType(name: "b\\0A", size: 70000, encoding: DW_ATE_float, flags: DIFlagVector)
!2 = distinct !DISubprogram(name: "f", type: null, isLocal: true)
!3 = distinct !DISubprogram(name: "g", type: !7, isLocal: false)
!4 = !DILocation(line: 1, column: 2, scope: !2)
!5 = !DILocation(line: 65536, column: 65535, scope: !3)
!6 = !{!1, null, !"text", !7}
!7 = distinct !{!7}
`;

const REPETITIVE = GLOBALS + ['f', 'g', 'h', 'j', 'k', 'i'].map(bodyNamed).join('') + NODES;

test('lines that repeat are not parsed, initializers and nodes are not built, and all come back', () => {
  const module = parseText(REPETITIVE, { name: '' }, true);
  expect(verifyModule(module)).toEqual([]);
  expect(printModule(module).trim()).toBe(REPETITIVE.replace('}\n@a', '}\n\n@a').trim());
  expect(
    module
      .getFunction('i')
      .instructions()
      .filter(({ _shape }) => _shape === null),
  ).toEqual([]);
  expect(module.variables().filter(({ _unread }) => _unread === null)).toEqual([]);
  expect(module._numbering.nodes.flatMap(({ _unreadEnd, _id }) => (_unreadEnd > 0 ? _id : []))).toEqual([
    1, 3, 5, 6, 7,
  ]);
});

test.each([
  ['renaming a global', (module) => module.getVariable('c').setName('d')],
  ['replacing a global', (module) => module.getVariable('a').replaceAllUsesWith(module.getVariable('b'))],
  ['erasing an instruction', (module) => module.getFunction('i').instructions()[6].erase()],
  [
    'breaking an instruction',
    (module) => ((fn) => fn.instructions()[1].setOperand(0, fn.arguments[1]))(module.getFunction('i')),
  ],
  [
    'moving an instruction',
    (module) => (([first, second]) => second.moveBefore(first))(module.getFunction('i').instructions()),
  ],
  ['setting a field', (module) => module._numbering.nodes[5].set('isImplicitCode', true)],
  ['deleting a field', (module) => module._numbering.nodes[5].delete('column')],
  ['renumbering the nodes', (module) => module.dropUnreferenced()],
  ['moving the functions to another address space', (module) => module.setDataLayout('P1')],
])('%s has the same outcome either way', (_, edit) => requireSameOutcome(REPETITIVE, edit));

test.each(dialectFiles)('%s has the same outcome either way', (name) => requireSameOutcome(sample(name)));

test('so have generated modules', () => {
  const isSame = (plan) =>
    requireSameOutcome(printModule(buildModule({ ...plan, blocks: [0, 1, 2].flatMap(() => plan.blocks) })));
  fc.assert(fc.property(modulePlans, isSame), { seed: 1, numRuns: 20 });
});

test('and so has text with any one change, whether or not that leaves it valid', () => {
  const tokens = REPETITIVE.split(/(?<=\W)|(?=\W)/);
  const pieces = [
    ...new Set(tokens),
    '',
    '  ',
    '\n',
    '00',
    '255',
    '99',
    '-1',
    '-01',
    '127',
    '2147483648',
    '$',
    '\\5C',
    '\\41',
    '; note',
    '\n, align 8',
    '4294967296',
  ];
  const isSame = (at, isInserted, piece) =>
    requireSameOutcome(tokens.toSpliced(at, isInserted ? 0 : 1, piece).join(''));
  const changes = [fc.noBias(fc.nat(tokens.length - 1)), fc.boolean(), fc.noBias(fc.constantFrom(...pieces))];
  fc.assert(fc.property(...changes, isSame), { seed: 1, numRuns: Number(process.env.GPUIR_RUNS ?? 300) });
});
