; Operation 37 is IMax, so the branch is decided.
; Under Graph, colour by reachability to see it beforehand.

define i32 @shade(i32 %x) {
entry:
  %quality = call i32 @dx.op.binary.i32(i32 37, i32 2, i32 3)
  %high = icmp sgt i32 %quality, 2
  br i1 %high, label %fine, label %coarse

fine:
  %square = mul i32 %x, %x
  br label %done

coarse:
  br label %done

done:
  %value = phi i32 [ %square, %fine ], [ 0, %coarse ]
  %result = add i32 %value, %quality
  ret i32 %result
}

declare i32 @dx.op.binary.i32(i32, i32, i32)
