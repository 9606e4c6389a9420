; The guard of a compiled shader is never decided, not even for questions.
; ANALYZE: dxil-value-cache
@dx.break.cond = internal constant [1 x i32] zeroinitializer

define void @f() {
entry:
  %zero = load i32, ptr @dx.break.cond ; expect value=null
  %leave = icmp eq i32 %zero, 0 ; expect value=null
  br i1 %leave, label %exit, label %stay
stay: ; expect reachable="maybe"
  br label %exit
exit:
  ret void
}
