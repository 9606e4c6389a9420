; A call stops the walk only for the arrays that it may reach: through any depth of callees, recursion included,
; or by being given the address. Unknown code may reach any array.
; PASSES: dxil-fix-array-init
; NO-VALIDATE: @unknown has no body to run
@untouched = internal global [1 x i32] undef
@read = internal global [1 x i32] undef
@copied = internal global [1 x i32] undef
@late = internal global [1 x i32] undef

define internal void @outer(i1 %again) {
  br i1 %again, label %more, label %done
more:
  call void @outer(i1 false)
  %v = call i32 @inner()
  br label %done
done:
  ret void
}

define internal i32 @inner() {
  %v = load i32, ptr @read
  ret i32 %v
}

define void @main() {
  %copy = alloca i32
  store i32 1, ptr @read
  store i32 1, ptr @copied
  call void @dx.op.barrier(i32 80, i32 9)
  call void @dx.noop()
  %pure = call i32 @pure()
  call void @outer(i1 true)
  call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr @copied, i32 4, i1 false)
  store i32 2, ptr @untouched
  store i32 2, ptr @read
  store i32 2, ptr @copied
  call void @unknown()
  store i32 3, ptr @late
  ret void
}

declare void @dx.op.barrier(i32, i32)
declare void @dx.noop()
declare i32 @pure() memory(none)
declare void @unknown()
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
