/** The one table of keyword attributes. Any other is read with a warning, and kept. */
import { ALWAYS, type Releases, since, upgradedAfter } from '../releases/release.js';
import type { Attribute } from './attribute.js';

/** Where an attribute stands. A call's are those of a function. */
export type AttributePlace = 'function' | 'parameter' | 'result';

export const PLACE_BITS: Readonly<Record<AttributePlace, number>> = { function: 1, parameter: 2, result: 4 };

const FUNCTION = PLACE_BITS.function;
const PARAMETER = PLACE_BITS.parameter;
const VALUE = PARAMETER | PLACE_BITS.result;

/** What the readers, the writers and the verifier know of an attribute. */
export interface AttributeInfo {
  /** Its number in bitcode. */
  readonly code: number;
  readonly releases: Releases;
  /** The `PLACE_BITS` of where it may stand. */
  readonly places: number;
  /** The form that it has when it carries an argument. */
  readonly form: Attribute['form'];
  /** The kind of type, or of vector element, that it may be put on. */
  readonly needs: 'pointer' | 'integer' | undefined;
}

function row(
  code: number,
  releases: Releases,
  places: number,
  form: AttributeInfo['form'] = 'flag',
  needs?: AttributeInfo['needs'],
): AttributeInfo {
  return { code, releases, places, form, needs };
}

const ROWS = {
  align: row(1, ALWAYS, FUNCTION | VALUE, 'integer', 'pointer'),
  alwaysinline: row(2, ALWAYS, FUNCTION),
  byval: row(3, ALWAYS, PARAMETER, 'type', 'pointer'),
  inlinehint: row(4, ALWAYS, FUNCTION),
  inreg: row(5, ALWAYS, VALUE),
  minsize: row(6, ALWAYS, FUNCTION),
  naked: row(7, ALWAYS, FUNCTION),
  nest: row(8, ALWAYS, PARAMETER, 'flag', 'pointer'),
  noalias: row(9, ALWAYS, VALUE, 'flag', 'pointer'),
  nobuiltin: row(10, ALWAYS, FUNCTION),
  nocapture: row(11, upgradedAfter(20), PARAMETER, 'flag', 'pointer'),
  noduplicate: row(12, ALWAYS, FUNCTION),
  noimplicitfloat: row(13, ALWAYS, FUNCTION),
  noinline: row(14, ALWAYS, FUNCTION),
  nonlazybind: row(15, ALWAYS, FUNCTION),
  noredzone: row(16, ALWAYS, FUNCTION),
  noreturn: row(17, ALWAYS, FUNCTION),
  nounwind: row(18, ALWAYS, FUNCTION),
  optsize: row(19, ALWAYS, FUNCTION),
  readnone: row(20, ALWAYS, FUNCTION | PARAMETER, 'flag', 'pointer'),
  readonly: row(21, ALWAYS, FUNCTION | PARAMETER, 'flag', 'pointer'),
  returned: row(22, ALWAYS, PARAMETER),
  returns_twice: row(23, ALWAYS, FUNCTION),
  signext: row(24, ALWAYS, VALUE, 'flag', 'integer'),
  alignstack: row(25, ALWAYS, FUNCTION | VALUE, 'integer'),
  ssp: row(26, ALWAYS, FUNCTION),
  sspreq: row(27, ALWAYS, FUNCTION),
  sspstrong: row(28, ALWAYS, FUNCTION),
  sret: row(29, ALWAYS, PARAMETER, 'type', 'pointer'),
  sanitize_address: row(30, ALWAYS, FUNCTION),
  sanitize_thread: row(31, ALWAYS, FUNCTION),
  sanitize_memory: row(32, ALWAYS, FUNCTION),
  uwtable: row(33, ALWAYS, FUNCTION, 'uwtable'),
  zeroext: row(34, ALWAYS, VALUE, 'flag', 'integer'),
  builtin: row(35, ALWAYS, FUNCTION),
  cold: row(36, ALWAYS, FUNCTION),
  optnone: row(37, ALWAYS, FUNCTION),
  inalloca: row(38, ALWAYS, PARAMETER, 'type', 'pointer'),
  nonnull: row(39, ALWAYS, VALUE, 'flag', 'pointer'),
  jumptable: row(40, ALWAYS, FUNCTION),
  dereferenceable: row(41, ALWAYS, VALUE, 'integer', 'pointer'),
  dereferenceable_or_null: row(42, ALWAYS, VALUE, 'integer', 'pointer'),
  convergent: row(43, ALWAYS, FUNCTION),
  safestack: row(44, ALWAYS, FUNCTION),
  argmemonly: row(45, upgradedAfter(15), FUNCTION),
  swiftself: row(46, since(3.9), PARAMETER),
  swifterror: row(47, since(3.9), PARAMETER, 'flag', 'pointer'),
  norecurse: row(48, since(3.8), FUNCTION),
  inaccessiblememonly: row(49, upgradedAfter(15, 3.8), FUNCTION),
  inaccessiblemem_or_argmemonly: row(50, upgradedAfter(15, 3.8), FUNCTION),
  allocsize: row(51, since(3.9), FUNCTION, 'allocsize'),
  writeonly: row(52, since(3.9), FUNCTION | PARAMETER, 'flag', 'pointer'),
  speculatable: row(53, since(5), FUNCTION),
  strictfp: row(54, since(6), FUNCTION),
  sanitize_hwaddress: row(55, since(6), FUNCTION),
  nocf_check: row(56, since(7), FUNCTION),
  optforfuzzing: row(57, since(7), FUNCTION),
  shadowcallstack: row(58, since(7), FUNCTION),
  speculative_load_hardening: row(59, since(8), FUNCTION),
  immarg: row(60, since(9), PARAMETER),
  willreturn: row(61, since(9), FUNCTION),
  nofree: row(62, since(9), FUNCTION | PARAMETER),
  nosync: row(63, since(9), FUNCTION),
  sanitize_memtag: row(64, since(9), FUNCTION),
  preallocated: row(65, since(11), FUNCTION | PARAMETER, 'type', 'pointer'),
  nomerge: row(66, since(11), FUNCTION),
  null_pointer_is_valid: row(67, since(11), FUNCTION),
  noundef: row(68, since(11), VALUE),
  byref: row(69, since(12), PARAMETER, 'type', 'pointer'),
  mustprogress: row(70, since(12), FUNCTION),
  nocallback: row(71, since(12), FUNCTION),
  hot: row(72, since(12), FUNCTION),
  noprofile: row(73, since(12), FUNCTION),
  vscale_range: row(74, since(13), FUNCTION, 'vscale_range'),
  swiftasync: row(75, since(13), PARAMETER),
  nosanitize_coverage: row(76, since(13), FUNCTION),
  elementtype: row(77, since(13), PARAMETER, 'type', 'pointer'),
  disable_sanitizer_instrumentation: row(78, since(14), FUNCTION),
  nosanitize_bounds: row(79, since(15), FUNCTION),
  allocalign: row(80, since(15), PARAMETER, 'flag', 'integer'),
  allocptr: row(81, since(15), PARAMETER, 'flag', 'pointer'),
  allockind: row(82, since(15), FUNCTION, 'allockind'),
  presplitcoroutine: row(83, since(15), FUNCTION),
  fn_ret_thunk_extern: row(84, since(15), FUNCTION),
  skipprofile: row(85, since(16), FUNCTION),
  memory: row(86, since(16), FUNCTION, 'memory'),
  nofpclass: row(87, since(17), VALUE, 'nofpclass'),
  optdebug: row(88, since(18), FUNCTION),
  writable: row(89, since(18), PARAMETER, 'flag', 'pointer'),
  coro_only_destroy_when_complete: row(90, since(18), FUNCTION),
  dead_on_unwind: row(91, since(18), PARAMETER, 'flag', 'pointer'),
  range: row(92, since(19), VALUE, 'range', 'integer'),
  sanitize_numerical_stability: row(93, since(19), FUNCTION),
  initializes: row(94, since(19), PARAMETER, 'initializes', 'pointer'),
  hybrid_patchable: row(95, since(19), FUNCTION),
  sanitize_realtime: row(96, since(20), FUNCTION),
  sanitize_realtime_blocking: row(97, since(20), FUNCTION),
  coro_elide_safe: row(98, since(20), FUNCTION),
  noext: row(99, since(20), VALUE),
  nodivergencesource: row(100, since(20), FUNCTION),
  sanitize_type: row(101, since(20), FUNCTION),
  captures: row(102, since(20), PARAMETER, 'captures', 'pointer'),
  dead_on_return: row(103, since(21), PARAMETER, 'flag', 'pointer'),
  sanitize_alloc_token: row(104, since(22), FUNCTION),
  nocreateundeforpoison: row(105, since(22), FUNCTION),
  denormal_fpenv: row(106, since(23), FUNCTION, 'denormal_fpenv'),
  nooutline: row(107, since(23), FUNCTION),
  flatten: row(108, since(23), FUNCTION),
  noipa: row(109, since(23), FUNCTION),
};

/** The known attributes by name. */
export const ATTRIBUTES: ReadonlyMap<string, AttributeInfo> = new Map(Object.entries(ROWS));
