/** Shapes with many calls, globals or members of a slot, for the inliners, `sroa` and the passes over globals. */
import { repeat } from './repeat.mjs';

const clamp = `define internal i32 @clamp(i32 %x) alwaysinline {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %zero, label %same
zero:
  ret i32 0
same:
  ret i32 %x
}`;

export const wholeModuleShapes = [
  {
    name: 'calls-in-one-block',
    size: 30_000,
    text: (n) => `${clamp}

define i32 @main(i32 %v0) {
${repeat(n, (i) => `  %v${i + 1} = call i32 @clamp(i32 %v${i})`)}
  ret i32 %v${n}
}`,
  },
  {
    name: 'calls-in-a-switch',
    size: 20_000,
    text: (n) => `${clamp}

define i32 @main(i32 %x) {
entry:
  switch i32 %x, label %join [${repeat(n, (i) => `i32 ${i}, label %case${i}`, ' ')}]
${repeat(n, (i) => `case${i}:\n  %v${i} = call i32 @clamp(i32 %x)\n  br label %join`)}
join:
  %result = phi i32 [ 0, %entry ], ${repeat(n, (i) => `[ %v${i}, %case${i} ]`, ', ')}
  ret i32 %result
}`,
  },
  {
    // Half of the functions are a chain from `main`, and the other half a dead one.
    name: 'call-chains',
    size: 30_000,
    text: (n) => `${repeat(n, (i) => `@g${i} = internal global i32 ${i}`)}

${repeat(n, (i) => `define internal void @f${i}() noinline {\n  store i32 0, ptr @g${i}\n  call void @f${Math.min(i + 2, n - 2 + (i % 2))}()\n  ret void\n}`)}

define void @main() {
  call void @f0()
  ret void
}`,
  },
  {
    name: 'wide-slot',
    size: 30_000,
    text: (n) => `declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @main(ptr %out, i32 %x) {
  %first = alloca [${n} x i32]
  %second = alloca [${n} x i32]
${repeat(n, (i) => `  %p${i} = getelementptr i32, ptr %first, i32 ${i}\n  store i32 %x, ptr %p${i}`)}
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 ${4 * n}, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %second, i64 ${4 * n}, i1 false)
  ret void
}`,
  },
  {
    // Each slot is copied to the next, and only the last is taken apart by an access.
    name: 'chain-of-copies',
    size: 20_000,
    text: (n) => `declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @main(ptr %s0) {
${repeat(n, (i) => `  %s${i + 1} = alloca [3 x i32]`)}
${repeat(n, (i) => `  call void @llvm.memcpy.p0.p0.i64(ptr %s${i + 1}, ptr %s${i}, i64 12, i1 false)`)}
  %value = load i32, ptr %s${n}
  ret i32 %value
}`,
  },
];
