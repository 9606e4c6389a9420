define i32 @dominance(i1 %c) {
  %early = add i32 %late, 1 ; error: %late does not dominate this use of it
  %late = add i32 %late, 1 ; error: only a phi may use its own value
  br i1 %c, label %then, label %join
then:
  %inside = add i32 1, 2
  br label %join
join:
  ret i32 %inside ; error: %inside does not dominate this use of it
unreachable:
  %fine = add i32 %fine, %inside
  br label %unreachable
}

define void @phis(i1 %c) {
entry: ; error: nothing may branch to the entry block
  br i1 %c, label %join, label %join
join:
  %few = phi i8 [ 0, %entry ] ; error: this phi lacks an entry for an edge from %entry
  %differ = phi i8 [ 0, %entry ], [ 1, %entry ] ; error: this phi has different values for %entry
  %stray = phi i8 [ 0, %join ] ; error: this phi has an entry, but no edge, from %join
  %sum = add i8 1, 1
  %late = phi i8 [ 0, %entry ], [ 0, %entry ] ; error: only phis may come before a phi in its block
  br label %entry
}

%opaque = type opaque

define i8 @types(i32 %i, float %f, ptr %p, <2 x i8> %v) {
  %a = fadd i32 %i, %i ; error: fadd needs floating-point operands, not i32
  %b = zext i32 %i to i8 ; error: cannot zext i32 to i8
  %c = bitcast ptr %p to i64 ; error: cannot bitcast ptr to i64
  %d = icmp eq float %f, %f ; error: icmp cannot compare float
  %e = select i32 %i, i8 1, i8 2 ; error: the condition has the type i32, but i1 is needed
  %g = shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i32> <i32 4> ; error: a shuffle mask must be a constant whose lanes are in range
  %h = insertvalue { i8 } poison, i32 %i, 0 ; error: the inserted value has the type i32, but i8 is needed
  %j = alloca %opaque ; error: cannot allocate %opaque, which has no size
  %k = load atomic i32, ptr %p release, align 4 ; error: load cannot be release
  %l = atomicrmw fadd ptr %p, i32 1 monotonic ; error: an atomic fadd cannot work on i32
  %m = load i8, ptr %p, !range !{i8 1, i8 1} ; error: an interval of !range cannot be empty
  store i8 0, i32 %i ; error: store needs a pointer, not i32
  switch i32 %i, label %exit [ i32 1, label %exit i32 1, label %exit ] ; error: the case 1 appears twice
exit:
  ret i32 %i ; error: the returned value has the type i32, but i8 is needed
}

declare i32 @callee(i32)
declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.ctpop.i32(i64)
declare i32 @llvm.experimental.gc.relocate.i32(token, i32, i32)

define i32 @calls(i1 %c, ptr %p) personality ptr @callee {
  call i32 (i32) @callee() ; error: the number of arguments must be 1, not 0
  call i32 @callee(i32 nonnull 1) ; error: the attribute nonnull does not apply to i32
  call i32 @llvm.ctlz.i32(i32 1, i1 %c) ; error: argument 2 of @llvm.ctlz.i32 must be a constant
  call i32 @llvm.ctpop.i32(i64 1) ; error: @llvm.ctpop.i32 cannot have the type i32 (i64)
  call i32 @llvm.experimental.gc.relocate.i32(token none, i32 0, i32 0) ; error: gc.relocate must return a pointer
  call void asm "", "=r"() ; error: the constraints of this inline assembly do not match its type, void ()
  store ptr @llvm.ctlz.i32, ptr %p ; error: the address of the intrinsic @llvm.ctlz.i32 cannot be taken
  musttail call i32 @calls(i1 %c, ptr %p) ; error: a musttail call must be returned at once
  %result = invoke i32 @callee(i32 1) to label %normal unwind label %pad
normal:
  invoke i32 @callee(i32 %result) to label %other unwind label %normal ; error: an invoke must unwind to a block with a pad
other:
  landingpad i8 cleanup ; error: only unwinding may lead to a landingpad
  unreachable
pad:
  landingpad i8 cleanup
  ret i32 %result ; error: %result does not dominate this use of it
}
