; A select would work out the division on both paths.
; PASSES: simplifycfg
@weak = extern_weak global i32

define i32 @divides(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %result = phi i32 [ udiv (i32 1, i32 ptrtoint (i32* @weak to i32)), %then ], [ 0, %entry ]
  ret i32 %result
}
