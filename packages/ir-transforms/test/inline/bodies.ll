; PASSES: inline
declare void @peek(ptr)

define internal i32 @clamp(i32 %x) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %zero, label %same
zero:
  ret i32 0
same:
  %value = load i32, ptr %slot
  ret i32 %value
}

define void @scribble(ptr byval(i32) %own, ptr %seen) {
  store i32 1, ptr %own, !noalias !0
  tail call void @peek(ptr %seen), !alias.scope !0
  ret void
}

define i32 @caller(i32 %x) mustprogress {
entry:
  %local = alloca i32
  br label %body
body:
  %clamped = call i32 @clamp(i32 %x)
  store i32 %clamped, ptr %local
  call void @scribble(ptr byval(i32) %local, ptr %local)
  %result = load i32, ptr %local
  ret i32 %result
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
