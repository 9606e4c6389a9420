import { convert, convertWithRemarks, expectLines } from '../../test/convert.js';

const body = (parameters, lines) => `define void @f(${parameters}) {\n${lines}\nret void\n}`;

/** Each has the text of a later release, what an earlier one gets, and what the later one gets back. */
const CASES = [
  {
    name: 'memory(...)',
    text: 'declare void @a() memory(argmem: read)\ndeclare void @b() memory(read, argmem: write)\ndeclare void @c() memory(none)',
    to: 'llvm15',
    down: ['@a() #0', '@b()\n', '#0 = { argmemonly readonly }', '#1 = { readnone }'],
    up: ['#0 = { memory(argmem: read) }', '#1 = { memory(none) }'],
  },
  {
    name: 'errno is part of the other memory',
    text: 'declare void @a() memory(errnomem: write)',
    to: 'llvm20',
    down: ['memory(write, argmem: none, inaccessiblemem: none)'],
  },
  {
    name: 'captures(...)',
    text: 'declare void @a(ptr captures(none), ptr captures(address))',
    to: 'llvm19',
    down: ['@a(ptr nocapture, ptr)'],
    up: ['@a(ptr captures(none), ptr)'],
  },
  {
    name: 'typed attributes',
    text: 'declare void @a(ptr sret({ i32 }), ptr byval([2 x float]))',
    to: 'llvm8',
    down: ['@a({ i32 }* sret, [2 x float]* byval)'],
    up: ['@a(ptr sret({ i32 }), ptr byval([2 x float]))'],
  },
  {
    name: 'assembly that takes an address',
    text: body('ptr %p', 'call void asm "", "=*m"(ptr elementtype(i64) %p)'),
    to: 'llvm12',
    down: ['"=*m"(i64* %p)'],
    up: ['"=*m"(ptr elementtype(i64) %p)'],
  },
  {
    name: 'assembly that jumps',
    text: body(
      'ptr %p',
      `%r = callbr i32 asm "", "=r,*m,!i,!i,0,~{flags}"(ptr elementtype(i8) %p, i32 signext 7) to label %a [label %b, label %c]
      b: br label %a
      c: br label %a
      a:`,
    ),
    to: 'llvm14',
    down: [
      '%r = callbr i32 asm "", "=r,*m,i,i,0,~{flags}"(i8* elementtype(i8) %p, i8* blockaddress(@f, %b), i8* blockaddress(@f, %c), i32 signext 7)',
    ],
    up: [
      '%r = callbr i32 asm "", "=r,*m,!i,!i,0,~{flags}"(ptr elementtype(i8) %p, i32 signext 7)',
      '[label %b, label %c]',
    ],
  },
  {
    name: 'lifetime markers and memset',
    text: body(
      '',
      `%a = alloca [3 x i32]
      call void @llvm.lifetime.start.p0(ptr %a)
      call void @llvm.memset.p0.i64(ptr align 4 %a, i8 0, i64 12, i1 false)`,
    ),
    to: 'llvm4',
    down: ['@llvm.lifetime.start(i64 12, i8* ', 'i8 0, i64 12, i32 4, i1 false)'],
    up: ['@llvm.lifetime.start.p0(ptr %a)', '@llvm.memset.p0.i64(ptr align 4 %a, i8 0, i64 12, i1 false)'],
  },
  {
    name: 'flags, fneg, poison and splat',
    text: body(
      'i32 %i, float %x, ptr %p',
      `%a = or disjoint i32 %i, poison
      %b = trunc nuw i32 %a to i8
      %c = fneg nnan float %x
      %d = fadd fast float %c, %x
      store <2 x i32> splat (i32 7), ptr %p`,
    ),
    to: 'llvm5',
    down: ['or i32 %i, undef', 'trunc i32', '%c = fsub nnan float -0.0', 'fadd fast', '<i32 7, i32 7>'],
  },
  {
    name: 'a freeze goes where its operand can be made defined',
    text: body('i32 noundef %i, ptr %p', '%a = add nsw i32 %i, undef\n%f = freeze i32 %a\nstore i32 %f, ptr %p'),
    to: 'llvm9',
    down: ['%a = add i32 %i, 0', 'store i32 %a', 'NOT volatile'],
  },
  {
    name: 'any other freeze is hidden from the optimizer',
    text: body('ptr %p', '%a = load i32, ptr %p\n%f = freeze i32 %a\nstore i32 %f, ptr %p'),
    to: 'llvm9',
    down: ['store volatile i32 %a', '%f = load volatile i32'],
  },
  {
    name: 'the alignment and the orderings of atomics',
    text: body('ptr %p', 'cmpxchg ptr %p, i32 0, i32 1 syncscope("agent") release acquire, align 8'),
    to: 'llvm4',
    down: ['i32 1 acq_rel acquire\n'],
  },
  {
    name: 'scopes go with their declaration',
    text: `${body('ptr %p', 'call void @llvm.experimental.noalias.scope.decl(metadata !0)\nstore i8 0, ptr %p, !noalias !0')}
      !0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}`,
    to: 'llvm11',
    down: ['NOT noalias'],
  },
  {
    name: "x86's layout, and a struct that it moves",
    text: `target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
      target triple = "x86_64-linux-gnu"
      @g = global { i8, i128 } { i8 1, i128 2 }
      ${body('ptr %p', '%q = getelementptr { i8, i128 }, ptr %p, i64 1, i32 1\nstore i128 0, ptr %q')}`,
    to: 'llvm16',
    down: [
      'i64:64-f80:128',
      '<{ i8 1, [15 x i8] zeroinitializer }>, i128 2 }>, align 16',
      'i8, ptr %p, i64 48',
      'align 16',
    ],
    up: ['i64:64-i128:128-f80:128'],
  },
  {
    name: 'module flags',
    text: '!llvm.module.flags = !{!0}\n!0 = !{i32 8, !"PIC Level", i32 2}',
    to: 'llvm14',
    down: ['i32 7, !"PIC Level"'],
    up: ['i32 8, !"PIC Level"'],
  },
  {
    name: "the library's functions",
    text: `target triple = "spir64"\n${body('half %x', 'call half @llvm.tan.f16(half %x)')}`,
    to: 'llvm18',
    down: ['fpext half %x to float', 'call spir_func float @_Z3tanf(', 'fptrunc'],
  },
  {
    name: "LLVM 23's bytes and denormal modes",
    from: 'llvm23',
    text: `${body('ptr %p', '%b = load b64, ptr %p\n%q = bitcast b64 %b to ptr\nstore b64 %b, ptr %q')}
      declare void @a() denormal_fpenv(float: preservesign)`,
    to: 'llvm22',
    down: ['load i64', 'inttoptr i64 %b to ptr', '{ "denormal-fp-math-f32"="preserve-sign,preserve-sign" }'],
    up: ['denormal_fpenv(float: preservesign)'],
  },
  {
    name: 'the type of an exception',
    text: `declare i32 @llvm.eh.typeid.for.p0(ptr)\n${body('', 'call i32 @llvm.eh.typeid.for.p0(ptr null)')}`,
    to: 'llvm14',
    down: ['call i32 @llvm.eh.typeid.for(i8* null)'],
    up: ['call i32 @llvm.eh.typeid.for.p0(ptr null)'],
  },
  {
    name: 'the marker of invariant memory',
    text: body(
      'ptr %p',
      '%m = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)\ncall void @llvm.invariant.end.p0(ptr %m, i64 4, ptr %p)',
    ),
    to: 'llvm14',
    down: ['call {}* @llvm.invariant.start.p0i8(i64 4, i8* %p)', '@llvm.invariant.end.p0i8({}* %m, i64 4, i8* %p)'],
    up: ['call ptr @llvm.invariant.start.p0(', '@llvm.invariant.end.p0(ptr %m'],
  },
  {
    name: 'reserved frame pointers',
    text: 'declare void @a() "frame-pointer"="reserved"\ndeclare void @b() "frame-pointer"="non-leaf-no-reserve"',
    to: 'llvm16',
    down: ['"frame-pointer"="all"', '"frame-pointer"="non-leaf" '],
  },
  {
    name: 'rounding a vector to integers',
    text: body(
      '<2 x float> %v',
      'call <2 x i64> @llvm.lrint.v2i64.v2f32(<2 x float> %v)\ncall <2 x i64> @llvm.llround.v2i64.v2f32(<2 x float> %v)',
    ),
    to: 'llvm16',
    down: ['@llvm.rint.v2f32(<2 x float> %v)', 'fptosi', '@llvm.round.v2f32(<2 x float> %v)', 'fptosi', 'NOT @llvm.l'],
  },
  {
    name: 'the assumption of separate storage',
    text: body(
      'ptr %p, ptr %q',
      'call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, ptr %q), "nonnull"(ptr %p)]',
    ),
    to: 'llvm15',
    down: ['@llvm.assume(i1 true) [ "nonnull"(ptr %p) ]'],
  },
  {
    name: 'parts of vectors',
    text: body(
      '<4 x i32> %v',
      `%part = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 2)
       %whole = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %v, <2 x i32> %part, i64 0)`,
    ),
    to: 'llvm14',
    down: [
      '%part = shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 2, i32 3>',
      '%1 = shufflevector <2 x i32> %part, <2 x i32> undef, <4 x i32> <i32 0, i32 1, i32 0, i32 1>',
      '%whole = shufflevector <4 x i32> %v, <4 x i32> %1, <4 x i32> <i32 4, i32 5, i32 2, i32 3>',
    ],
  },
];

test.each(CASES)('$name', ({ text, from = 'llvm22', to, down, up = [] }) => {
  const older = convert(text, from, to);
  expectLines(older, down);
  expectLines(convert(older, to, from), up);
});

test('constant expressions that are gone are folded, or computed on the edge that needs them', () => {
  const text = `@g = global i32 udiv (i32 8, i32 2)
    define i64 @f(i1 %c) {
    entry:
      br i1 %c, label %other, label %join
    other:
      br label %join
    join:
      %r = phi i64 [ udiv (i64 1, i64 ptrtoint (i32* @g to i64)), %entry ], [ 0, %other ]
      ret i64 %r
    }`;
  const printed = convert(text, 'llvm14', 'llvm22');
  expect(printed).toContain('@g = global i32 4');
  expect(printed).toMatch(
    /\n\S+:.*preds = %entry\n {2}%\d+ = udiv i64 1, ptrtoint \(ptr @g to i64\)\n {2}br label %join/,
  );
});

test('a function keeps its lifetime markers only if all mark whole allocas', () => {
  const text = `declare void @llvm.lifetime.start.p0i8(i64, i8*)\ndeclare void @llvm.lifetime.end.p0i8(i64, i8*)
    ${body('', '%a = alloca i8, i32 1\n%b = getelementptr i8, i8* %a, i32 1\ncall void @llvm.lifetime.start.p0i8(i64 1, i8* %b)\ncall void @llvm.lifetime.end.p0i8(i64 1, i8* %a)')}`;
  expect(convert(text, 'llvm14', 'llvm22')).not.toContain('lifetime');
});

const DEBUG_INFO = `@g = global i32 0, !dbg !7
  define void @f(i32 %x, i32 %y) !dbg !3 {
      #dbg_value(i32 %x, !4, !DIExpression(DW_OP_plus_uconst, 3, DW_OP_LLVM_fragment, 0, 16), !6)
      #dbg_value(!DIArgList(i32 %x, i32 %y), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
    ret void, !dbg !6
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!2}
  !0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, emissionKind: FullDebug, globals: !{!7}, nameTableKind: None)
  !1 = !DIFile(filename: "a.hip", directory: "/", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
  !2 = !{i32 2, !"Debug Info Version", i32 3}
  !3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!4})
  !4 = !DILocalVariable(name: "x", arg: 1, scope: !3, type: !5)
  !5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
  !6 = !DILocation(line: 2, scope: !3, atomGroup: 1, atomRank: 1)
  !7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
  !8 = distinct !DIGlobalVariable(name: "g", scope: !0, type: !5, isLocal: false, isDefinition: true)`;

test('debug info goes down to 3.7, and says what it lost', () => {
  const { printed, remarks } = convertWithRemarks(DEBUG_INFO, 'llvm22', 'llvm3.7');
  expectLines(printed, [
    '(metadata i32 %x, i64 0, metadata !',
    'metadata i32 undef, i64 0',
    'DW_OP_plus, 3, DW_OP_bit_piece, 0, 16',
  ]);
  const fields = [
    'function: void (i32, i32)* @f',
    'isDefinition: true',
    'variables: !',
    'subprograms: !',
    'variable: i32* @g',
  ];
  for (const field of [...fields, 'DW_TAG_arg_variable', 'DW_LANG_C_plus_plus_14']) expect(printed).toContain(field);
  expect(remarks.filter(({ isLoss }) => isLoss).map(({ message }) => message)).toEqual([
    "dropped a variable's location, which needs a DIArgList",
  ]);
  expect(remarks.map(({ message }) => message)).toContain("dropped the field 'checksum' of DIFile");
});

test("3.7's debug info comes up", () => {
  const printed = convert(convert(DEBUG_INFO, 'llvm22', 'llvm3.7'), 'llvm3.7', 'llvm22');
  expectLines(printed, [
    '@g = global i32 0, !dbg',
    '%y) !dbg',
    '#dbg_value(i32 %x',
    'DW_OP_plus_uconst, 3, DW_OP_LLVM_fragment, 0, 16',
  ]);
  for (const field of [
    'DISPFlagDefinition | DISPFlagOptimized',
    'unit: !',
    'retainedNodes: !',
    'emissionKind: FullDebug',
  ]) {
    expect(printed).toContain(field);
  }
});

test('for SPIR, a location that llvm-spirv cannot take becomes unknown', () => {
  const text = DEBUG_INFO.replace('DW_OP_plus_uconst, 3', 'DW_OP_constu, 1, DW_OP_shl');
  expectLines(convert(text, 'llvm22', 'llvm14'), ['DW_OP_shl', 'DIArgList']);
  expectLines(convert(`target triple = "spir64"\n${text}`, 'llvm22', 'llvm14'), [
    'i32 poison',
    'NOT DW_OP_shl',
    'NOT DIArgList',
  ]);
});
