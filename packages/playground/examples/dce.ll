; What has no use and no effect goes. The volatile load stays.

define i32 @unused(i32 %x, ptr %p) {
  %loaded = load i32, ptr %p
  %square = mul i32 %loaded, %loaded
  %kept = load volatile i32, ptr %p
  ret i32 %x
}
