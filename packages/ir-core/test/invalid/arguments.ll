declare void @a(i32 range(i8 0, 2)) ; error: a range of i8 does not apply to i32
declare void @b(i8 range(i8 3, 3)) ; error: an empty range must be written from 0 to 0
declare void @c(i32 nofpclass(nan)) ; error: the attribute nofpclass does not apply to i32
declare void @d(ptr initializes((4, 8), (0, 4))) ; error: the intervals of initializes must be in order, and neither empty nor touching
declare ptr @e(ptr) allocsize(0) ; error: allocsize must name different integer parameters
declare ptr @f() allockind("alloc,free") ; error: allockind needs exactly one of alloc, realloc and free
declare void @g(i32 immarg) ; error: only an intrinsic may have the attribute immarg
declare void @h(ptr writable) memory(read) ; error: a parameter cannot be writable if the function never writes through its arguments
declare void @i(<2 x ptr> nonnull) ; error: the attribute nonnull does not apply to <2 x ptr>

declare void @llvm.target.thing(i32 immarg)
declare float @llvm.smax.i32(i32, i32)
declare { i32, i32 } @llvm.sadd.with.overflow.i32(i32, i32)

define void @calls(i32 %x) {
  call void @llvm.target.thing(i32 1)
  call void @llvm.target.thing(i32 %x) ; error: argument 1 of @llvm.target.thing must be a constant
  call float @llvm.smax.i32(i32 %x, i32 %x) ; error: @llvm.smax.i32 cannot have the type float (i32, i32)
  call { i32, i32 } @llvm.sadd.with.overflow.i32(i32 %x, i32 %x) ; error: @llvm.sadd.with.overflow.i32 cannot have the type { i32, i32 } (i32, i32)
  call void @calls(i32 immarg 1) ; error: only an intrinsic may take immarg
  ptrtoaddr ptr null to i32 ; error: cannot ptrtoaddr ptr to i32
  va_arg token none, i32 ; error: va_arg cannot take a token
  call void @calls(i32 %x) speculatable ; error: a call can be speculatable only if its callee is
  call void @calls(i32 %x) [ "deopt"(), "deopt"() ] ; error: a call can have only one 'deopt' bundle
  ret void
}
