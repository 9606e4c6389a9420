; Without an entry point nothing says what runs first.
; PASSES: dxil-fix-array-init
@g = internal global [1 x i32] undef

define void @main() {
  store i32 1, ptr @g
  ret void
}
