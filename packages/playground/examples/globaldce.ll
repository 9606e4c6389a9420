; Nothing calls @lookup, so it goes, and its table with it.

@table = internal constant i32 7

define internal i32 @lookup() {
  %entry = load i32, ptr @table
  ret i32 %entry
}

define void @main() {
  ret void
}
