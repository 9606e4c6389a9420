; PASSES: mem2reg
define i8 @low_byte(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %byte = load i8, ptr %slot
  ret i8 %byte
}
