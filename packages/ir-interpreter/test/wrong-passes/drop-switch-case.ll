; PASSES: drop-switch-case
; ERROR: @selector() = 7001

declare i32 @selector() readnone

define i32 @f() {
entry:
  %x = call i32 @selector()
  switch i32 %x, label %other [ i32 300, label %listed
                                i32 7001, label %listed ]
listed:
  ret i32 1
other:
  ret i32 0
}
