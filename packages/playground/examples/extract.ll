; Only @wanted is left, with the variable that it needs.

@count = global i32 0

define i32 @wanted() {
  %count = load i32, ptr @count
  ret i32 %count
}

define void @other() {
  ret void
}
