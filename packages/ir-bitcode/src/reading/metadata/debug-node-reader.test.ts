/** The layouts of releases for which there is no sample file. */
import { block, disassemble, type Field, moduleOf } from '../../../test/records.js';

/** In these records 1 is the string "n", and 2 is the node `!{}`. */
const cases: [producer: string | undefined, record: Field[], text: string][] = [
  [undefined, [13, 0, 2n ** 64n - 1n, 9], '!DISubrange(count: -1, lowerBound: -5)'],
  [undefined, [14, 0, 1, 1], '!DIEnumerator(name: "n", value: -1)'],
  ['LLVM7.0.1', [14, 2, 1, 1], '!DIEnumerator(name: "n", value: 18446744073709551615, isUnsigned: true)'],
  [undefined, [24, 0, 0, 2, 1, 7], '!DINamespace(name: "n", scope: null, file: !1, line: 7)'],
  [undefined, [28, 0, 0x101, 2, 0, 0, 0, 0, 0, 0], '!DILocalVariable(tag: DW_TAG_arg_variable, arg: 0, scope: !1)'],
  ['LLVM3.8.1', [28, 0, 2, 1, 0, 3, 0, 4, 0], '!DILocalVariable(name: "n", arg: 4, scope: !1, line: 3)'],
  [undefined, [29, 0, 0x22, 3, 0x9d, 0, 8], '!DIExpression(DW_OP_plus, 3, DW_OP_bit_piece, 0, 8)'],
  [undefined, [29, 0, 0x9d, 0], '!DIExpression(157, 0)'],
  ['LLVM9.0.1', [32, 0, 0, 1, 0, 0, 1], '!DIModule(scope: null, name: "n", isysroot: "n")'],
  ['LLVM8.0.0', [19, 2, 2 ** 26 + 2 ** 31, 0, 0], '!DISubroutineType(flags: DIFlagTrivial | 2147483648, types: null)'],
  [
    'LLVM3.8.1',
    [21, 1, 0, 1, 0, 0, 5, 0, 0, 1, 6, 0, 0, 0, 0, 1, 0, 0, 2],
    'distinct !DISubprogram(name: "n", scope: null, line: 5, isLocal: false, isDefinition: true, scopeLine: 6, ' +
      'isOptimized: true, variables: !1)',
  ],
];

test.each(cases.map(([producer, record, text]) => ({ producer, record, text })))(
  '$text',
  ({ producer, record, text }) => {
    const metadata = block(15, [1, 'n'], [3], record, [4, 'node'], [10, 2]);
    expect(disassemble(moduleOf(producer, metadata))[1]).toBe(`!0 = ${text}`);
  },
);
