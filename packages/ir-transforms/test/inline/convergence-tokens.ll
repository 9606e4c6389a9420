; PASSES: inline
declare token @llvm.experimental.convergence.entry()
declare void @barrier() convergent

define internal void @callee() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  call void @barrier() [ "convergencectrl"(token %entry) ]
  ret void
}

define void @caller() convergent {
  %outer = call token @llvm.experimental.convergence.entry()
  call void @callee() [ "convergencectrl"(token %outer) ]
  ret void
}
