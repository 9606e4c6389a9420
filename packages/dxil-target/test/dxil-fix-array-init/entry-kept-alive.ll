; Being listed in llvm.used is not being called, and an empty list of constructors runs nothing.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef
@llvm.used = appending global [1 x ptr] [ptr @main], section "llvm.metadata"
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer

define void @main() {
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
