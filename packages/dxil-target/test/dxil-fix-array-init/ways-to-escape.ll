; The first three escape. Atomic operations only touch the array, and here they come after its stores.
; PASSES: dxil-fix-array-init
@listed = internal global [1 x i32] undef
@given = internal global [1 x i32] undef
@laundered = internal global [1 x i32] undef
@updated = internal global [1 x i32] undef
@list = global ptr @listed

declare void @keep(ptr)
declare ptr @llvm.launder.invariant.group.p0(ptr)

define void @main() {
  store i32 1, ptr @listed
  store i32 1, ptr @given
  store i32 1, ptr @laundered
  store i32 1, ptr @updated
  %old = atomicrmw add ptr @updated, i32 1 monotonic
  %pair = cmpxchg ptr @updated, i32 2, i32 3 monotonic monotonic
  %other = call ptr @llvm.launder.invariant.group.p0(ptr @laundered)
  call void @keep(ptr @given)
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
