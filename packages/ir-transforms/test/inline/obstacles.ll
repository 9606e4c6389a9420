; PASSES: inline<limit=2>
; PASSES: always-inline
declare void @barrier() noduplicate
declare void @llvm.va_start(ptr)

define void @recursive() alwaysinline {
  call void @recursive()
  ret void
}
define weak void @replaceable() {
  ret void
}
define void @marked() noinline {
  ret void
}
define internal void @synchronizes() {
  call void @barrier()
  ret void
}
define void @variadic(ptr %list, ...) {
  call void @llvm.va_start(ptr %list)
  ret void
}
define void @grows(i32 %n) {
  %array = alloca i8, i32 %n
  ret void
}
define void @flushes() "denormal-fp-math"="preserve-sign" {
  ret void
}
define void @wide() "target-features"="+avx" {
  ret void
}
define i32 @large(i32 %x) {
  %y = add i32 %x, 1
  %z = mul i32 %y, %y
  ret i32 %z
}

define void @caller(ptr %p) {
  call void @recursive()
  call void @replaceable()
  call void @marked()
  call void @synchronizes()
  call void @synchronizes()
  call void (ptr, ...) @variadic(ptr %p)
  call void @grows(i32 1)
  call void @flushes()
  call void @wide()
  call i32 @large(i32 1)
  ret void
}
