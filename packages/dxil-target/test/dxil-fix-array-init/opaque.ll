; With opaque pointers element 0 is the global itself and element 1 a byte offset.
; PASSES: dxil-fix-array-init
@g = internal global [2 x i32] undef

define i32 @main() {
entry:
  store i32 1, ptr @g
  store i32 2, ptr getelementptr inbounds (i8, ptr @g, i64 4)
  %r = load i32, ptr getelementptr inbounds (i8, ptr @g, i64 4)
  ret i32 %r
}

!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, null}
