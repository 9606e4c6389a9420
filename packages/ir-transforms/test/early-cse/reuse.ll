; PASSES: early-cse
declare i32 @pure(i32) memory(none) nounwind willreturn
declare i32 @reads() memory(read) nounwind willreturn
declare i32 @wave(i32) convergent memory(none) nounwind willreturn
declare void @use(...)

define void @expressions(i32 %x, i32 %y, float %z) {
  %a = add nuw nsw i32 %x, %y
  %b = add nsw i32 %y, %x
  %c = icmp slt i32 %x, %y
  %d = icmp sgt i32 %y, %x
  %e = icmp slt i32 %y, %x
  %f = sub i32 %x, %y
  %g = sub i32 %y, %x
  %h = call i32 @pure(i32 %x)
  %i = call i32 @pure(i32 %x)
  %j = call i32 @wave(i32 %x)
  %k = call i32 @wave(i32 %x)
  %l = fmul float %z, %z
  %m = fmul float %z, %z, !dx.precise !{i32 1}
  call void (...) @use(i32 %a, i32 %b, i1 %c, i1 %d, i1 %e, i32 %f, i32 %g, i32 %h, i32 %i, i32 %j, i32 %k, float %l, float %m)
  ret void
}

define void @memory(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !range !{i32 0, i32 9}
  %b = load i32, ptr %p
  store i32 %b, ptr %p
  store i32 1, ptr %q
  store i32 2, ptr %q
  %c = load i32, ptr %p
  store i32 3, ptr %q
  %d = call i32 @reads()
  %e = call i32 @reads()
  store i32 4, ptr %q
  %f = call i32 @reads()
  %g = load volatile i32, ptr %q
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g)
  ret void
}

define i32 @paths(ptr %p, i32 %x) {
entry:
  %before = load i32, ptr %p
  %c = icmp eq i32 %before, %x
  br i1 %c, label %then, label %join
then:
  %same = load i32, ptr %p
  %known = select i1 %c, i32 %same, i32 7
  %local = mul i32 %known, 3
  store i32 %local, ptr %p
  br label %join
join:
  %after = load i32, ptr %p
  %again = mul i32 %before, 3
  %sum = add i32 %after, %again
  ret i32 %sum
}

define void @guard(i1 %x, i1 %y) {
entry:
  %c = and i1 %x, %y
  br i1 %c, label %inner, label %exit, !dx.break.br !{}
inner:
  br i1 %c, label %exit, label %inner, !dx.break.br !{}
exit:
  ret void
}
