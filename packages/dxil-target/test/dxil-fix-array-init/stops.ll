; What was collected before a stop is folded if it covers the array. Nothing after it is.
; PASSES: dxil-fix-array-init
@variable = internal global [1 x i32] undef
@indexed = internal global [1 x i32] undef
@loud = internal global [1 x i32] undef
@straddled = internal global [2 x i32] undef
@cast = internal global [1 x i32] undef
@conditional = internal global [1 x i32] undef

define void @main(i32 %x) {
entry:
  store i32 1, ptr @variable
  store i32 %x, ptr @variable
  store i32 2, ptr @variable
  %zero = and i32 %x, 0
  %p = getelementptr i32, ptr @indexed, i32 %zero
  store i32 9, ptr %p
  store i32 1, ptr @indexed
  store volatile i32 1, ptr @loud
  store i32 9, ptr getelementptr (i8, ptr @straddled, i32 2), align 1
  store i32 1, ptr @straddled
  store i32 2, ptr getelementptr (i8, ptr @straddled, i32 4)
  store i32 9, ptr addrspace(4) addrspacecast (ptr @cast to ptr addrspace(4))
  store i32 1, ptr @cast
  br label %next
next:
  store i32 1, ptr @conditional
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
