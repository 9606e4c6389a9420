; cmpxchg yields a struct but is one indivisible operation.
; It stays as it is and only the select on its result is split. main returns 44.
; PASSES: GenXAggregatePseudoLowering
define i32 @main() {
  %cell = alloca i32
  store i32 4, ptr %cell
  %pair = cmpxchg ptr %cell, i32 4, i32 40 seq_cst seq_cst
  %ok = extractvalue { i32, i1 } %pair, 1
  %kept = select i1 %ok, { i32, i1 } %pair, { i32, i1 } zeroinitializer
  %old = extractvalue { i32, i1 } %kept, 0
  %new = load i32, ptr %cell
  %sum = add i32 %old, %new
  ret i32 %sum
}
