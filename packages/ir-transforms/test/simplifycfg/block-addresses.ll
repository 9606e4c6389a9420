; A block whose address is held, here or elsewhere, is never merged, bypassed or erased.
; PASSES: simplifycfg
declare void @use(i32)

define i32 @labels(i1 %c) {
entry:
  br label %held
held:
  br label %exit
dead:
  call void @use(i32 0)
  br label %exit
exit:
  %result = phi i32 [ 1, %held ], [ 2, %dead ]
  ret i32 %result
}

define ptr @holder(i1 %c) {
  %address = select i1 %c, ptr blockaddress(@labels, %held), ptr blockaddress(@labels, %dead)
  ret ptr %address
}

define i32 @known_target() {
entry:
  indirectbr ptr blockaddress(@known_target, %two), [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

define i32 @assembly_goto() {
entry:
  callbr void asm sideeffect "", "!i"() to label %fallen [label %jumped]
fallen:
  br label %exit
jumped:
  br label %exit
exit:
  %result = phi i32 [ 1, %fallen ], [ 2, %jumped ]
  ret i32 %result
}
