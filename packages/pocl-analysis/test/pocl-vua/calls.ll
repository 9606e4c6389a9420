; Calls are followed per kernel, and each call has its own result.
; ANALYZE: pocl-vua
target triple = "spir64"

declare i64 @_Z12get_local_idj(i32)

define i64 @twice(i64 %x) {
entry: ; expect [kernel="plain"] uniform=true
  %sum = add i64 %x, %x ; expect [kernel="plain"] uniform=true
  ret i64 %sum
}

define i64 @mixed_use(i64 %x) {
entry: ; expect uniform=false
  %sum = add i64 %x, 1 ; expect uniform=false
  ret i64 %sum
}

define void @put(ptr %to, i64 %x) {
  store i64 %x, ptr %to
  ret void
}

define i64 @countdown(i64 %x) {
entry:
  %done = icmp eq i64 %x, 0 ; expect uniform=true
  br i1 %done, label %exit, label %again
again:
  %less = sub i64 %x, 1
  %inner = call i64 @countdown(i64 %less) ; expect uniform=false
  ret i64 %inner
exit:
  ret i64 0
}

define weak i64 @replaceable() {
  ret i64 0
}

define spir_kernel void @plain(i64 %n) {
  %doubled = call i64 @twice(i64 %n) ; expect uniform=true
  %recursive = call i64 @countdown(i64 %n) ; expect uniform=false
  %open = call i64 @replaceable() ; expect uniform=false
  ret void
}

define spir_kernel void @mixed(i64 %n) {
entry:
  %ours = alloca i64 ; expect uniform=true privatize=true
  %mine = alloca i64 ; expect uniform=false
  %some = alloca i64 ; expect uniform=false
  %id = call i64 @_Z12get_local_idj(i32 0)
  %own = call i64 @twice(i64 %id) ; expect uniform=false
  %same = call i64 @mixed_use(i64 %n) ; expect uniform=true
  call void @put(ptr %ours, i64 %n)
  call void @put(ptr %mine, i64 %id)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %then, label %exit
then:
  %other = call i64 @mixed_use(i64 %id) ; expect uniform=false
  call void @put(ptr %some, i64 %n)
  br label %exit
exit:
  ret void
}
