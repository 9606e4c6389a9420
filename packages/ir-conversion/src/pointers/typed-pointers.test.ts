import { convert, expectLines } from '../../test/convert.js';

const CASES = [
  {
    name: 'loads, stores and addresses, through a phi and a select',
    text: `define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr %unused, i1 %c) {
      entry:
        %s = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
        br label %loop
      loop:
        %p = phi ptr addrspace(1) [ %s, %entry ], [ %next, %loop ]
        store float 0.0, ptr addrspace(1) %p
        %next = getelementptr inbounds nuw i8, ptr addrspace(1) %p, i64 8
        %end = icmp eq ptr addrspace(1) %next, null
        br i1 %end, label %done, label %loop
      done:
        ret void
      }`,
    lines: [
      '@f(float addrspace(1)* %a, float addrspace(1)* %b, i8* %unused, i1 %c)',
      '%next = getelementptr inbounds float, float addrspace(1)* %p, i64 2',
      'NOT bitcast',
    ],
  },
  {
    name: "the lists of strings that C's main takes, though it does not use them",
    text: 'define i32 @main(i32 %argc, ptr %argv, ptr %envp) { ret i32 0 }',
    lines: ['@main(i32 %argc, i8** %argv, i8** %envp)'],
  },
  {
    name: 'slots, and recursion',
    text: `%node = type { i32, ptr }
      define i32 @count(ptr %list) {
        %slot = alloca ptr
        store ptr %list, ptr %slot
        %again = load ptr, ptr %slot
        %field = getelementptr %node, ptr %again, i32 0, i32 1
        %rest = load ptr, ptr %field
        %n = call i32 @count(ptr %rest)
        %first = load i32, ptr %again
        ret i32 %first
      }`,
    lines: ['%node = type { i32, %node* }', '@count(%node* %list)', 'alloca %node*', 'NOT bitcast'],
  },
  {
    name: 'byte offsets into a global, as constants and as instructions',
    text: `%pair = type { i32, [2 x double] }
      @pairs = global [4 x %pair] zeroinitializer, align 8
      @second = global ptr getelementptr (i8, ptr @pairs, i64 24)
      define double @f(i64 %i) {
        %element = getelementptr %pair, ptr @pairs, i64 %i
        %last = getelementptr i8, ptr %element, i64 16
        %v = load double, ptr %last
        ret double %v
      }`,
    lines: [
      '@second = global %pair* getelementptr ([4 x %pair], [4 x %pair]* @pairs, i32 0, i32 1)',
      '%element = getelementptr [4 x %pair], [4 x %pair]* @pairs, i32 0, i64 %i',
      '%last = getelementptr %pair, %pair* %element, i64 0, i32 1, i32 1',
      'NOT bitcast',
    ],
  },
  {
    name: 'an offset that goes back and then forward loses inbounds',
    text: `%pair = type { i32, float }
      define float @f(ptr byval(%pair) %p) {
        %q = getelementptr inbounds i8, ptr %p, i64 -4
        %v = load float, ptr %q
        ret float %v
      }`,
    lines: ['%q = getelementptr %pair, %pair* %p, i64 -1, i32 1'],
  },
  {
    name: 'a mangled name wins over uses',
    text: `declare <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
      declare void @_Z12write_imagef14ocl_image2d_wo(ptr addrspace(4))
      define void @f(ptr addrspace(1) %p) {
        call <4 x float> @_Z6vload4mPU3AS1Kf(i64 0, ptr addrspace(1) %p)
        ret void
      }`,
    lines: ['(i64, float addrspace(1)*)', '(%opencl.image2d_wo_t addrspace(4)*)', '@f(float addrspace(1)* %p)'],
  },
  {
    name: "a kernel's metadata, and OpenCL's handles",
    text: `define spir_kernel void @k(ptr addrspace(1) %p, target("spirv.Image", void, 1, 1, 1, 0, 0, 0, 0) %i) !kernel_arg_base_type !0 {
        ret void
      }
      !0 = !{!"uint __attribute__((ext_vector_type(4)))*", !"image2d_array_depth_t"}`,
    lines: ['@k(<4 x i32> addrspace(1)* %p, %opencl.image2d_array_depth_ro_t addrspace(1)* %i)'],
  },
  {
    name: 'the tag of an access names the struct',
    text: `%struct.Cell = type { i32, float }
      @keep = external global %struct.Cell
      define float @f(ptr %cell) {
        %field = getelementptr i8, ptr %cell, i64 4
        %v = load float, ptr %field, !tbaa !0
        ret float %v
      }
      !0 = !{!1, !2, i64 4}
      !1 = !{!"_ZTS4Cell", !3, i64 0, !2, i64 4}
      !2 = !{!"float", !4, i64 0}
      !3 = !{!"int", !4, i64 0}
      !4 = !{!"root"}`,
    lines: ['@f(%struct.Cell* %cell)'],
  },
  {
    name: 'callers that agree give a declaration its type, and those that do not leave it i8*',
    text: `declare void @same(ptr)
      declare void @mixed(ptr)
      define void @f() {
        %a = alloca [4 x i32]
        %b = alloca float
        call void @same(ptr %a)
        call void @mixed(ptr %a)
        call void @mixed(ptr %b)
        ret void
      }`,
    lines: ['@same(i32*)', '@mixed(i8*)'],
  },
  {
    name: 'intrinsics get names that agree',
    text: `define <2 x float> @f(ptr %to, ptr addrspace(1) %from) {
        call void @llvm.memcpy.p0.p1.i64(ptr %to, ptr addrspace(1) %from, i64 8, i1 false)
        %v = call <2 x float> @llvm.masked.load.v2f32.p1(ptr addrspace(1) align 4 %from, <2 x i1> splat (i1 true), <2 x float> poison)
        ret <2 x float> %v
      }
      declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
      declare <2 x float> @llvm.masked.load.v2f32.p1(ptr addrspace(1), <2 x i1>, <2 x float>)`,
    lines: [
      '@llvm.memcpy.p0i8.p1i8.i64(i8* ',
      '@llvm.masked.load.v2f32.p1v2f32(<2 x float> addrspace(1)* %from, i32 4,',
    ],
  },
  {
    name: 'a table of functions, called through',
    text: `@table = constant [1 x ptr] [ptr @g]
      define void @g(ptr %p) {
        store i16 0, ptr %p
        ret void
      }
      define void @f(ptr %p) {
        %callee = load ptr, ptr @table
        call void %callee(ptr %p)
        ret void
      }`,
    lines: ['[1 x void (i16*)*]', '@f(i16* %p)', 'NOT bitcast'],
  },
  {
    name: 'a pointer to itself ends in i8',
    text: `define void @f(ptr %p) {
        store ptr %p, ptr %p
        ret void
      }`,
    lines: ['@f(i8*** %p)', 'bitcast'],
  },
  {
    name: 'aggregates that disagree are rebuilt',
    text: `define { ptr, i32 } @f(i1 %c) {
        %a = alloca i32
        %b = alloca float
        %x = insertvalue { ptr, i32 } poison, ptr %a, 0
        %y = insertvalue { ptr, i32 } poison, ptr %b, 0
        store float 0.0, ptr %b
        %r = select i1 %c, { ptr, i32 } %x, { ptr, i32 } %y
        ret { ptr, i32 } %r
      }`,
    lines: ['define { i32*, i32 } @f', 'bitcast float* '],
  },
  {
    name: 'the result of an invoke is cast on its edge',
    text: `declare ptr @malloc(i64)
      declare i32 @personality(...)
      define ptr @f(i1 %c) personality ptr @personality {
      entry:
        %slot = alloca i64
        br i1 %c, label %call, label %join
      call:
        %m = invoke ptr @malloc(i64 8) to label %join unwind label %pad
      join:
        %p = phi ptr [ %slot, %entry ], [ %m, %call ]
        store i64 0, ptr %p
        ret ptr %p
      pad:
        %e = landingpad { ptr, i32 } cleanup
        resume { ptr, i32 } %e
      }`,
    lines: ['define i64* @f', 'bitcast i8* %m to i64*', 'phi i64*'],
  },
];

test.each(CASES)('$name', ({ text, lines }) => {
  const typed = convert(text, 'llvm22', 'llvm14');
  expectLines(typed, lines);
  expect(convert(typed, 'llvm14', 'llvm22')).not.toMatch('bitcast');
});

test('a variadic argument is cast to its byval type before that type is dropped', () => {
  const text = `declare void @log(...)
    define void @f(ptr %p) {
      store i8 0, ptr %p
      call void (...) @log(ptr byval([3 x i64]) %p)
      ret void
    }`;
  expect(convert(text, 'llvm22', 'llvm8')).toMatch(/@log\(\[3 x i64\]\* byval %/);
});

test('a long walk down a list gets a type of bounded depth', () => {
  const loads = Array.from({ length: 3000 }, (_, i) => `%p${i + 1} = load ptr, ptr %p${i}`);
  const typed = convert(`define ptr @f(ptr %p0) {\n${loads.join('\n')}\nret ptr %p3000\n}`, 'llvm22', 'llvm14');
  expect(typed).not.toContain('*'.repeat(12));
});

test('going up, intrinsics that differed only in a pointee become one', () => {
  const text = `declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
    declare void @llvm.memset.p0i32.i64(i32*, i8, i64, i1)
    define void @f(i8* %a, i32* %b) {
      call void @llvm.memset.p0i8.i64(i8* %a, i8 0, i64 4, i1 false)
      call void @llvm.memset.p0i32.i64(i32* %b, i8 0, i64 4, i1 false)
      ret void
    }`;
  expect(convert(text, 'llvm14', 'llvm22').match(/@llvm\.[\w.]+/g)).toEqual(Array(3).fill('@llvm.memset.p0.i64'));
});

test("LLVM's own lists get the types that clang gave them, so that a linker can append them", () => {
  const text = `@g = global i32 0
    @llvm.used = appending global [1 x ptr] [ptr @g], section "llvm.metadata"
    @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr @g }]
    define void @f() { ret void }`;
  expectLines(convert(text, 'llvm22', 'llvm14'), [
    '[1 x i8*] [i8* bitcast (i32* @g to i8*)]',
    '{ i32, void ()*, i8* } { i32 1, void ()* @f, i8* bitcast (i32* @g to i8*) }',
  ]);
});
