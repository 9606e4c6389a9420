$group = comdat any

@elsewhere = external global i8, comdat($group) ; error: a declaration cannot be in a comdat
@local = internal hidden global i8 0 ; error: a symbol that is internal cannot be hidden
@common = common global i8 1 ; error: a common variable must be zero, not constant, and in no comdat
@list = appending global i8 0 ; error: only an array can be appending
@llvm.used = appending global [1 x ptr] zeroinitializer ; error: the elements of @llvm.used must be named globals
@llvm.global_ctors = appending global [0 x i32] zeroinitializer ; error: the elements of @llvm.global_ctors must be a priority, a function and optionally a pointer

@undefined = alias i8, ptr @elsewhere ; error: an alias must lead to a definition
@folded = alias i8, addrspacecast (ptr addrspace(1) poison to ptr) ; error: an alias cannot name what is computed from poison
@circular = alias i8, ptr @circular ; error: aliases cannot form a cycle

declare internal void @unseen() ; error: a declaration cannot be internal
declare void @both() noinline alwaysinline ; error: the attributes noinline and alwaysinline cannot go together
declare void @misplaced(ptr nounwind) ; error: the attribute nounwind does not apply to a parameter
declare void @twice(ptr nest, ptr nest) ; error: only one parameter may be nest
declare void @meta(metadata) ; error: only an intrinsic may take or return metadata
declare spir_kernel i32 @kernel() ; error: a spir_kernel function must return void
define void @llvm.mine() { ret void } ; error: an intrinsic cannot have a body

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"flag", i32 1}
!1 = !{i32 1, !"flag", i32 2} ; error: the module flag 'flag' is set twice
!2 = !{i32 3, !"needs", !{!"absent", i32 1}} ; error: the module flag 'absent' does not have the required value
