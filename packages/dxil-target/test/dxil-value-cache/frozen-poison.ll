; %maybe may be taken to be %x, but it is not replaced. When %c is false, %frozen is any number at all.
; ANALYZE: dxil-value-cache
define i1 @f(i1 %c, i32 %argument) {
  %x = freeze i32 %argument
  %maybe = select i1 %c, i32 %x, i32 poison ; expect value="i32 %x"
  %frozen = freeze i32 %maybe ; expect value=null
  %same = icmp eq i32 %frozen, %x ; expect value=null
  %five = add i32 2, 3
  %fixed = freeze i32 %five ; expect value="i32 5"
  ret i1 %same
}
