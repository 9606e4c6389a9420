/** One attribute, and the table of those that LLVM 3.7 to 22 know. */
import type { Type } from '../types/type.js';

/** An attribute of a function, a call, a parameter or a result. Narrow it by `form`. */
export type Attribute =
  /** `nounwind` */
  | { readonly form: 'flag'; readonly name: string }
  /** `align 8`, `dereferenceable(16)` */
  | { readonly form: 'integer'; readonly name: string; readonly value: bigint }
  /** `byval(%struct.s)` */
  | { readonly form: 'type'; readonly name: string; readonly type: Type }
  /** `memory(read, argmem: write)`, whose items are `read` and `argmem: write` */
  | { readonly form: 'list'; readonly name: string; readonly items: readonly string[] }
  /** `"target-cpu"="gfx900"`. The value of `"key"` alone is ''. */
  | { readonly form: 'string'; readonly name: string; readonly value: string };

/** Where an attribute may stand: `f` on a function, `p` on a parameter, `r` on a result. */
type Places = 'f' | 'p' | 'pr' | 'fp' | 'fpr';

/** What the parser and the verifier know of an attribute. */
export interface AttributeInfo {
  readonly places: Places;
  /** The form that it has when it carries an argument. */
  readonly form: Attribute['form'];
  /** The kind of type, or of vector element, that it may be put on. */
  readonly needs: 'pointer' | 'integer' | undefined;
}

const ROWS: readonly [names: string, places: Places, form: Attribute['form'], needs?: 'pointer' | 'integer'][] = [
  [
    `alwaysinline argmemonly builtin cold convergent coro_elide_safe coro_only_destroy_when_complete
     disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly
     inaccessiblememonly inlinehint jumptable minsize mustprogress naked nobuiltin nocallback nocf_check
     nocreateundeforpoison nodivergencesource noduplicate noimplicitfloat noinline nomerge nonlazybind noprofile
     norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid
     optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack sanitize_address
     sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
     sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile
     speculatable speculative_load_hardening ssp sspreq sspstrong strictfp willreturn`,
    'f',
    'flag',
  ],
  ['allockind allocsize memory uwtable vscale_range', 'f', 'list'],
  ['nofree', 'fp', 'flag'],
  ['readnone readonly writeonly', 'fp', 'flag', 'pointer'],
  ['preallocated', 'fp', 'type', 'pointer'],
  ['alignstack', 'fpr', 'integer'],
  ['align', 'fpr', 'integer', 'pointer'],
  ['immarg returned swiftasync swiftself', 'p', 'flag'],
  ['allocalign', 'p', 'flag', 'integer'],
  ['allocptr dead_on_return dead_on_unwind nest nocapture swifterror writable', 'p', 'flag', 'pointer'],
  ['byref byval elementtype inalloca sret', 'p', 'type', 'pointer'],
  ['captures initializes', 'p', 'list', 'pointer'],
  ['inreg noext noundef', 'pr', 'flag'],
  ['signext zeroext', 'pr', 'flag', 'integer'],
  ['noalias nonnull', 'pr', 'flag', 'pointer'],
  ['dereferenceable dereferenceable_or_null', 'pr', 'integer', 'pointer'],
  ['nofpclass', 'pr', 'list'],
  ['range', 'pr', 'list', 'integer'],
];

/** The known attributes by name. Any other is read with a warning, and kept. */
export const ATTRIBUTES: ReadonlyMap<string, AttributeInfo> = new Map(
  ROWS.flatMap(([names, places, form, needs]) => names.split(/\s+/).map((name) => [name, { places, form, needs }])),
);
