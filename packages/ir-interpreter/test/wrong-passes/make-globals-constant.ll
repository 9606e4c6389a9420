; PASSES: make-globals-constant
; ERROR: a store of 4 bytes at @count+0 writes to a constant

@count = internal global i32 0

define void @f() {
  store i32 1, ptr @count
  ret void
}
