; Typed pointers, and the constant expressions that later releases dropped.
source_filename = "fourteen"

module asm "nop"

%node = type <{ i8, %node addrspace(1)* }>

$shared = comdat largest

@shared = linkonce_odr hidden thread_local(initialexec) global i32 -1, section "a\\b", comdat, align 4
@early = global i8* bitcast (void (i32, ...)* @late to i8*)
@sum = global i64 add nuw (i64 ptrtoint (i32* @shared to i64), i64 8)
@chosen = global i32 select (i1 icmp eq (i8** @early, i8** inttoptr (i64 8 to i8**)), i32 1, i32 2)
@vtable = constant { [2 x i8*] } zeroinitializer
@slot = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @vtable, i32 0, inrange i32 0, i32 1)
@lanes = global <2 x i16> <i16 3, i16 3>
@target = global i8* blockaddress(@jump, %far)

@other = alias i32, i32* @shared
@resolved = ifunc void (), void ()* ()* @resolver

define void ()* @resolver() {
  ret void ()* null
}

define i32 @jump(i8* %0, %node* byval(%node) %1) prefix i32 7 personality i32 (...)* @personality {
  indirectbr i8* %0, [label %far, label %3]

3:
  %4 = va_arg i8** @early, i32
  invoke void (i32, ...) @late(i32 %4, double 0x3EB0C6F7A0B5ED8D)
          to label %far unwind label %5

5:
  %6 = landingpad { i8*, i32 }
          cleanup
          catch i8* null
          filter [0 x i8*] zeroinitializer
  resume { i8*, i32 } %6

far:
  ret i32 poison
}

define i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
  uselistorder i32 %x, { 1, 0 }
}

declare void @late(i32, ...)

declare i32 @personality(...)

declare cc74 void @numbered()
