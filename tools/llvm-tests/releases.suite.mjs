/**
 * The table of releases agrees with every `llvm-as-N` that is installed: the nearest release on each side of a
 * construct's first and last reads it, or refuses it, as the table says.
 */
import { spawnSync } from 'node:child_process';
import { RELEASES, releasesOf } from '@gpuir/ir-core';
import { ATOMIC_OPERATIONS, ATTRIBUTES, debugNodeInfo, debugNodeNames } from '@gpuir/ir-core/internal';
import { run } from './harness.mjs';

const ARGUMENTS = {
  integer: '(8)',
  type: '(i32)',
  memory: '(read)',
  range: '(i32 0, 2)',
  initializes: '((0, 4))',
  captures: '(none)',
  nofpclass: '(nan)',
  allocsize: '(0)',
  allockind: '("free")',
  vscale_range: '(1,2)',
  uwtable: '(sync)',
  denormal_fpenv: '(dynamic)',
};

function attributeSamples() {
  return [...ATTRIBUTES].flatMap(([name, { form, places }]) => {
    if (name === 'align') return [];
    const spelling = name + (ARGUMENTS[form] ?? '');
    const place = places & 1 ? 'function' : 'parameter';
    const text = place === 'function' ? `declare void @f(i32) ${spelling}` : `declare void @f(i32* ${spelling})`;
    return [[spelling, releasesOf.attribute({ name, form, locations: {} }, place), text]];
  });
}

const inBody = (line) => `define void @f(i32 %i, float %x, float* %p, i32* %q) {\n  ${line}\n  ret void\n}`;

function instructionSamples() {
  const flagged = [
    ['or', 'disjoint', 'i32 %i, 1'],
    ['zext', 'nneg', 'i32 %i to i64'],
    ['uitofp', 'nneg', 'i32 %i to float'],
    ['sitofp', 'nsz', 'i32 %i to float'],
    ['trunc', 'nuw', 'i32 %i to i8'],
    ['icmp', 'samesign', 'eq i32 %i, 1'],
    ['getelementptr', 'nuw', 'i32, i32* %q, i32 1'],
    ['select', 'nnan', 'i1 true, float %x, float %x'],
    ['fpext', 'fast', 'float %x to double'],
    ['fadd', 'reassoc', 'float %x, %x'],
  ];
  const address = 'i64 ptrtoint (i64* @g to i64)';
  const expressions = [
    ...['udiv', 'and', 'shl', 'mul', 'xor'].map((opcode) => [opcode, `i64 ${opcode} (${address}, i64 3)`]),
    ['zext', `i128 zext (${address} to i128)`],
    ['icmp', `i1 icmp ult (${address}, i64 3)`],
    ['select', 'i64 select (i1 true, i64 1, i64 3)'],
  ];
  const operandsOf = (operation) => (operation[0] === 'f' ? 'float* %p, float %x' : 'i32* %q, i32 %i');
  return [
    ['freeze', releasesOf.opcode('freeze'), inBody('freeze i32 %i')],
    ['fneg', releasesOf.opcode('fneg'), inBody('fneg float %x')],
    ['ptrtoaddr', releasesOf.opcode('ptrtoaddr'), inBody('ptrtoaddr i32* %q to i64')],
    ...flagged.map(([opcode, flag, rest]) => [
      `${opcode} ${flag}`,
      releasesOf.flag(opcode, flag),
      inBody(`${opcode} ${flag} ${rest}`),
    ]),
    ...expressions.map(([opcode, text]) => [
      `constant ${opcode}`,
      releasesOf.expression(opcode),
      `@g = global i64 0\n@h = global ${text}`,
    ]),
    ...ATOMIC_OPERATIONS.map((operation) => [
      `atomicrmw ${operation}`,
      releasesOf.atomicOperation(operation),
      inBody(`atomicrmw ${operation} ${operandsOf(operation)} monotonic`),
    ]),
  ];
}

const FEATURE_SAMPLES = {
  bfloat: 'declare bfloat @f()',
  x86_mmx: 'declare x86_mmx @f()',
  byte: 'declare b8 @f()',
  scalableVectors: 'declare <vscale x 1 x i8> @f()',
  targetTypes: 'declare target("t") @f()',
  poison: '@g = global i8 poison',
  splat: '@g = global <2 x i8> splat (i8 1)',
  floatLiterals: '@g = global float +inf',
  atomicAlignment: inBody('atomicrmw add i32* %q, i32 1 monotonic, align 4'),
  partition: '@g = global i8 0, partition "p"',
  codeModel: '@g = global i8 0, code_model "small"',
  nodeduplicate: '$c = comdat nodeduplicate',
  noduplicates: '$c = comdat noduplicates',
  emptyPhis: 'define void @f() {\n  ret void\ndead:\n  phi i8\n  ret void\n}',
  numberingGaps: inBody('%5 = add i32 %i, 1'),
};

/** A field is known if the complaint about a node that has nothing else is not of its name. */
function debugFieldSamples() {
  return debugNodeNames().flatMap((node) =>
    [...(debugNodeInfo(node).fields?.keys() ?? [])].map((field) => [
      `${node}.${field}`,
      releasesOf.debugField(node, field),
      `!0 = distinct !${node}(${field}: 0)`,
      /invalid field|expected metadata type/,
    ]),
  );
}

export default function declare(test) {
  const installed = RELEASES.filter((release) => spawnSync(`llvm-as-${release}`, ['--version']).status === 0);
  const features = Object.entries(FEATURE_SAMPLES).map(([name, text]) => [name, releasesOf.feature(name), text]);
  for (const [name, { since, until, isUpgraded }, input, refusal] of [
    ...attributeSamples(),
    ...instructionSamples(),
    ...features,
    ...debugFieldSamples(),
  ]) {
    const isRead = (release) => since <= release && (release <= until || isUpgraded);
    const differs = (release, other) => other !== undefined && isRead(release) !== isRead(other);
    const edges = installed.filter(
      (release, i) => differs(release, installed[i - 1]) || differs(release, installed[i + 1]),
    );
    for (const release of edges) {
      test(`${name} in LLVM ${release}`, async () => {
        const { status, stderr } = await run([`llvm-as-${release}`, '-disable-verify', '-disable-output'], { input });
        const wasRead = refusal ? !refusal.test(stderr) : status === 0;
        if (wasRead !== isRead(release)) throw new Error(wasRead ? 'it is read' : stderr);
      });
    }
  }
}
