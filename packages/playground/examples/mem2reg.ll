; A slot that is only loaded and stored becomes SSA values.

define i32 @choose(i1 %c) {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  br i1 %c, label %then, label %join

then:
  store i32 2, ptr %x
  br label %join

join:
  %result = load i32, ptr %x
  ret i32 %result
}
