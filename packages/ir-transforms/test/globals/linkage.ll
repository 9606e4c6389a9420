; PASSES: globaldce
; PASSES: internalize,globaldce
; PASSES: extract<function=kernel>
; NO-VALIDATE: these passes change what other modules can name
%only.dead = type { i32 }
$pair = comdat any
$alone = comdat any
@llvm.used = appending global [2 x ptr] [ptr @kept, ptr @counter]
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @sets.counter, ptr null }, { i32, ptr, ptr } { i32 1, ptr @unrelated, ptr null }]
@kept = internal global i32 0
@counter = internal global i32 0
@dead = internal global %only.dead zeroinitializer
@cycle = internal global ptr @calls.itself
@partner = linkonce_odr global i32 0, comdat($pair)
@visible = global i32 0

declare void @never.called()

define internal void @calls.itself() {
  store ptr @calls.itself, ptr @cycle, !note !{!"only here"}
  ret void
}
define linkonce_odr void @pair() comdat {
  ret void
}
define linkonce_odr void @alone() comdat {
  ret void
}
define internal void @sets.counter() {
  store i32 1, ptr @counter
  ret void
}
define internal void @unrelated() {
  ret void
}
define internal void @other.kernel() {
  ret void
}
define void @kernel() {
  call void @pair()
  store i32 2, ptr @counter
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @kernel, !"kernel", i32 1}
!1 = !{ptr @other.kernel, !"kernel", i32 1}
