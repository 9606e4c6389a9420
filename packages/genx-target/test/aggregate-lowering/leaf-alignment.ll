; A leaf is only as aligned as its offset allows: 16 at offset 0, 4 at offset 4, 8 at offset 8.
; PASSES: GenXAggregatePseudoLowering
target datalayout = "e-i64:64"

define i64 @copy(ptr %from, ptr %to, <{ i8, i32 }> %packed) {
  %v = load volatile { i32, i32, i64 }, ptr %from, align 16
  store <{ i8, i32 }> %packed, ptr %to, align 4
  %r = extractvalue { i32, i32, i64 } %v, 2
  ret i64 %r
}
