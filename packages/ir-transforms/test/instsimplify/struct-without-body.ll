; Copying every other field does not copy one whose type has no body.
; PASSES: instsimplify
; NO-VALIDATE: a struct without a body cannot be run
%hidden = type opaque
%record = type { i32, %hidden }

define void @f(%record* %from, %record* %to) {
  %source = load %record, %record* %from
  %old = load %record, %record* %to
  %number = extractvalue %record %source, 0
  %new = insertvalue %record %old, i32 %number, 0
  store %record %new, %record* %to
  ret void
}
