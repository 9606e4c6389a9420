; LINT: large-stack

define void @fits() {
  %table = alloca [256 x float]
  ret void
}

define void @spills() { ; finding large-stack
  %table = alloca [256 x float]
  %more = alloca i32
  ret void
}
