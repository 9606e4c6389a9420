; PASSES: simplifycfg
declare void @use(i32)

define i32 @branch(i32 %x) {
entry:
  br i1 false, label %never, label %join, !prof !0
never:
  call void @use(i32 %x)
  br label %join
join:
  %result = phi i32 [ 1, %never ], [ 2, %entry ]
  ret i32 %result
}

; Of three edges into %join one is left, and so is one of its three entries.
define i32 @repeated_edges(i1 %c) {
entry:
  br i1 %c, label %choose, label %other
choose:
  call void @use(i32 0)
  switch i32 2, label %other [
    i32 1, label %join
    i32 2, label %join
    i32 3, label %join
  ]
other:
  call void @use(i32 1)
  br label %join
join:
  %result = phi i32 [ 7, %choose ], [ 7, %choose ], [ 9, %other ], [ 7, %choose ]
  ret i32 %result
}

define i32 @exposed_by_a_phi() {
entry:
  br i1 true, label %join, label %never
never:
  br label %join
join:
  %c = phi i1 [ false, %entry ], [ true, %never ]
  br i1 %c, label %one, label %two
one:
  ret i32 1
two:
  ret i32 2
}

define void @dead_cycle() {
entry:
  ret void
first:
  %self = add i32 %self, 1
  br label %second
second:
  %phi = phi i32 [ %phi, %first ]
  br label %first
}

define void @nest_of_empty_ifs(i32 %x) {
entry:
  %a = icmp ugt i32 %x, 1
  br i1 %a, label %outer, label %exit
outer:
  %b = icmp ugt i32 %x, 2
  br i1 %b, label %inner, label %exit
inner:
  switch i32 %x, label %exit [
    i32 3, label %case
  ]
case:
  br label %exit
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
