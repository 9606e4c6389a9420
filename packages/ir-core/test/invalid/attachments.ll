define void @f(ptr %p, i1 %c) memory(readwrite) {
  load i32, ptr %p, !tbaa !{!2, !1, i64 4}
  load i32, ptr %p, !tbaa !{!2, !1, i64 2} ; error: the base type of !tbaa does not have the access type at that offset
  load i32, ptr %p, !tbaa !{!2, !2, i64 0} ; error: the access type of !tbaa must be a scalar
  load i32, ptr %p, !tbaa !{i32 1} ; error: !tbaa must name a type
  fence acquire, !tbaa !{!1, !1, i64 0} ; error: a fence cannot have !tbaa
  load ptr, ptr %p, !align !{i64 3} ; error: !align must be a power of two up to 2^32
  load i32, ptr %p, !dereferenceable !{i64 4} ; error: !dereferenceable needs a load of a pointer
  load i32, ptr %p, !noalias !{!{!"scope", !0}}
  load i32, ptr %p, !noalias !{!0} ; error: this must be a list of alias scopes, each with its domain
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1} ; error: this br needs 2 branch weights, not 1
a:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", !"expected", i32 1, i32 9}
b:
  ret void, !prof !{!"branch_weights", i32 1} ; error: a ret cannot have branch weights
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
