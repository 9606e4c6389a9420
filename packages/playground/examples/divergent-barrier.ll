; A tree reduction in OpenCL, with the barrier inside the `if`:
;
;   for (uint step = size / 2; step > 0; step /= 2)
;     if (id < step) {
;       sums[id] += sums[id + step];
;       barrier(CLK_LOCAL_MEM_FENCE);
;     }
;
; Move the barrier to %next, and the finding goes away.

target triple = "spir"

define spir_kernel void @reduce(ptr addrspace(3) %sums) {
entry:
  %id = call i32 @_Z12get_local_idj(i32 0)
  %size = call i32 @_Z14get_local_sizej(i32 0)
  br label %loop

loop:
  %width = phi i32 [ %size, %entry ], [ %step, %next ]
  %step = lshr i32 %width, 1
  %active = icmp ult i32 %id, %step
  br i1 %active, label %add, label %next

add:
  %mine = getelementptr i32, ptr addrspace(3) %sums, i32 %id
  %other = getelementptr i32, ptr addrspace(3) %mine, i32 %step
  %a = load i32, ptr addrspace(3) %mine
  %b = load i32, ptr addrspace(3) %other
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(3) %mine
  call void @_Z7barrierj(i32 1)
  br label %next

next:
  %more = icmp ugt i32 %step, 1
  br i1 %more, label %loop, label %done

done:
  ret void
}

declare i32 @_Z12get_local_idj(i32)
declare i32 @_Z14get_local_sizej(i32)
declare void @_Z7barrierj(i32)
