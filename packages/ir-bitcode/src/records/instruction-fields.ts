/** The fields of instructions' records that pack several things, and the layouts of debug records. */

/** The bits of the second field of `call` and `callbr`. The calling convention is in bits 1 to 10. */
export const CallBits = { Tail: 1, MustTail: 1 << 14, HasType: 1 << 15, NoTail: 1 << 16, HasFlags: 1 << 17 } as const;
/** In the second field of `invoke`, above the calling convention. */
export const INVOKE_HAS_TYPE = 1 << 13;
/** Stands before an input of an operand bundle that is metadata. */
export const BUNDLED_METADATA = 1 << 31;

/** The bits of an alloca's fourth field. Its alignment is in bits 0 to 4 and 8 to 10. */
export const AllocaBits = { InAlloca: 1 << 5, HasValueType: 1 << 6, SwiftError: 1 << 7, End: 1 << 11 } as const;

/** Every module has these two first. '' is the whole system. */
export const FIXED_SYNC_SCOPES: readonly string[] = ['singlethread', ''];

export interface DebugRecordLayout {
  readonly kind: string;
  readonly code: number;
  /** For each operand of the text, which field it is. */
  readonly fields: readonly number[];
}

export const DEBUG_RECORD_LAYOUTS: readonly DebugRecordLayout[] = [
  { kind: 'value', code: 61, fields: [3, 1, 2, 0] },
  { kind: 'declare', code: 62, fields: [3, 1, 2, 0] },
  { kind: 'assign', code: 63, fields: [3, 1, 2, 4, 6, 5, 0] },
  { kind: 'label', code: 65, fields: [1, 0] },
  { kind: 'declare_value', code: 66, fields: [3, 1, 2, 0] },
];
