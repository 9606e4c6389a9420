declare void @g()

define void @two_exits() personality ptr @g {
  invoke void @g() to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  invoke void @g() [ "funclet"(token %pad) ] to label %leave unwind label %other
leave:
  cleanupret from %pad unwind to caller ; error: all edges that leave a funclet must unwind to one place
other:
  %second = cleanuppad within none []
  cleanupret from %second unwind to caller
done:
  ret void
}

define void @enters_two() personality ptr @g {
  ret void
dead:
  invoke void @g() to label %done unwind label %inner ; error: one edge can enter only one funclet
outer:
  %parent = cleanuppad within none []
  unreachable
inner:
  %child = cleanuppad within %parent []
  unreachable
done:
  ret void
}

define void @cycle() personality ptr @g {
  ret void
a:
  %first = cleanuppad within none [] ; error: funclets cannot handle each other's exceptions
  cleanupret from %first unwind label %b
b:
  %second = cleanuppad within none []
  cleanupret from %second unwind label %a
}
