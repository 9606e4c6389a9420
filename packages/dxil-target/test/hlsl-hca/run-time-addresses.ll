; PASSES: hlsl-hca
@g = global i32 0
@shared = addrspace(3) global i32 undef

define i64 @expression(i32 %n) {
  %t = alloca [2 x i64]
  store i64 xor (i64 ptrtoint (ptr @g to i64), i64 5), ptr %t
  %q = getelementptr [2 x i64], ptr %t, i32 0, i32 %n
  %v = load i64, ptr %q
  ret i64 %v
}

define ptr @group_memory(i32 %n) {
  %t = alloca [2 x ptr]
  store ptr addrspacecast (ptr addrspace(3) @shared to ptr), ptr %t
  %q = getelementptr [2 x ptr], ptr %t, i32 0, i32 %n
  %v = load ptr, ptr %q
  ret ptr %v
}
