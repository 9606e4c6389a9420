; PASSES: mem2reg
declare void @use(i32)

; %temporary is stored on both paths too, but is never read after they meet.
define i32 @only_where_read(i1 %c) {
entry:
  %x = alloca i32
  %temporary = alloca i32
  store i32 1, ptr %x
  store i32 0, ptr %temporary
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %temporary
  %copy = load i32, ptr %temporary
  store i32 %copy, ptr %x
  br label %join
dead:
  %never = load i32, ptr %x
  store i32 %never, ptr %x
  br label %join
join:
  %result = load i32, ptr %x
  ret i32 %result
}

; The only store comes after the load in its block, and reaches it round the loop.
define void @read_before_written() {
entry:
  %previous = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %previous
  store i32 %i, ptr %previous
  %first = icmp eq i32 %i, 0
  br i1 %first, label %latch, label %report
report:
  call void @use(i32 %old)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; One block is the latch of both loops, so its store needs a phi in each header.
define i32 @shared_latch() {
entry:
  %n = alloca i32
  store i32 0, ptr %n
  br label %outer
outer:
  %seen = load i32, ptr %n
  call void @use(i32 %seen)
  br label %inner
inner:
  br label %latch
latch:
  %old = load i32, ptr %n
  %new = add i32 %old, 1
  store i32 %new, ptr %n
  switch i32 %new, label %exit [
    i32 1, label %inner
    i32 2, label %outer
    i32 3, label %outer
  ]
exit:
  ret i32 %seen
}

define i32 @irreducible(i1 %c) {
entry:
  %n = alloca i32
  store i32 1, ptr %n
  br i1 %c, label %double, label %test
double:
  %old = load i32, ptr %n
  %new = shl i32 %old, 1
  store i32 %new, ptr %n
  br label %test
test:
  %now = load i32, ptr %n
  %more = icmp ult i32 %now, 20
  br i1 %more, label %double, label %exit
exit:
  ret i32 %now
}

define i32 @through_pointers(i32 %x) {
  %value = alloca i32
  %pointer = alloca ptr
  %handle = alloca ptr
  store ptr %value, ptr %pointer
  store ptr %pointer, ptr %handle
  %inner = load ptr, ptr %handle
  %address = load ptr, ptr %inner
  store i32 %x, ptr %address
  %result = load i32, ptr %value
  ret i32 %result
}
