; ANALYZE: stack-usage

define void @f() { ; expect bytes=76
  %table = alloca [16 x float] ; expect bytes=64
  %three = alloca i32, i32 3 ; expect bytes=12
  ret void
}
