; Each call has its own array. Wherever that could be seen, or a write could hide, the array stays.
; PASSES: hlsl-hca<nested>
define i1 @observed(ptr %other, i1 %c) {
entry:
  %compared = alloca [1 x i32]
  %selected = alloca [1 x i32]
  %numbered = alloca [1 x i32]
  %generic = alloca [1 x i32]
  %swapped = alloca [1 x i32]
  %acquired = alloca [1 x i32]
  store i32 1, ptr %compared
  store i32 1, ptr %selected
  store i32 1, ptr %numbered
  store i32 1, ptr %generic
  store i32 1, ptr %swapped
  store i32 1, ptr %acquired
  %same = icmp eq ptr %compared, %other
  %either = select i1 %c, ptr %selected, ptr %other
  store i32 2, ptr %either
  %number = ptrtoint ptr %numbered to i64
  %far = addrspacecast ptr %generic to ptr addrspace(4)
  store i32 2, ptr addrspace(4) %far
  %old = atomicrmw xchg ptr %swapped, i32 1 monotonic
  %seen = load atomic i32, ptr %acquired acquire, align 4
  ret i1 %same
}
