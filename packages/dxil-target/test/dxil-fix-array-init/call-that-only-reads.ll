; A function that only reads may still see the array unfilled.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef
declare i32 @peek() memory(read)

define void @main(ptr %p) {
  %v = call i32 @peek()
  store i32 1, ptr @g
  ret void
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
