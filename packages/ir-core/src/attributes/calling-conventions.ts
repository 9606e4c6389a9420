/** The one table of calling conventions: the keyword, the number, and the releases that have the keyword. */
import { ALWAYS, type Release, type Releases, since, until } from '../releases/release.js';

// prettier-ignore
const ROWS = {
  fastcc: [8, ALWAYS], coldcc: [9, ALWAYS], ghccc: [10, ALWAYS], webkit_jscc: [12, until(17)], anyregcc: [13, ALWAYS],
  preserve_mostcc: [14, ALWAYS], preserve_allcc: [15, ALWAYS], swiftcc: [16, since(3.9)],
  cxx_fast_tlscc: [17, since(3.8)], tailcc: [18, since(10)], cfguard_checkcc: [19, since(10)],
  swifttailcc: [20, since(13)], preserve_nonecc: [21, since(19)], x86_stdcallcc: [64, ALWAYS],
  x86_fastcallcc: [65, ALWAYS], arm_apcscc: [66, ALWAYS], arm_aapcscc: [67, ALWAYS], arm_aapcs_vfpcc: [68, ALWAYS],
  msp430_intrcc: [69, ALWAYS], x86_thiscallcc: [70, ALWAYS], ptx_kernel: [71, ALWAYS], ptx_device: [72, ALWAYS],
  spir_func: [75, ALWAYS], spir_kernel: [76, ALWAYS], intel_ocl_bicc: [77, ALWAYS], x86_64_sysvcc: [78, ALWAYS],
  x86_64_win64cc: [79, until(4)], win64cc: [79, since(5)], x86_vectorcallcc: [80, ALWAYS],
  hhvmcc: [81, since(3.8)], hhvm_ccc: [82, since(3.8)], x86_intrcc: [83, since(3.8)],
  avr_intrcc: [84, since(3.9)], avr_signalcc: [85, since(3.9)], amdgpu_vs: [87, since(3.9)],
  amdgpu_gs: [88, since(3.9)], amdgpu_ps: [89, since(3.9)], amdgpu_cs: [90, since(3.9)],
  amdgpu_kernel: [91, since(3.9)], x86_regcallcc: [92, since(4)], amdgpu_hs: [93, since(5)], amdgpu_ls: [95, since(6)],
  amdgpu_es: [96, since(6)], aarch64_vector_pcs: [97, since(8)], aarch64_sve_vector_pcs: [98, since(10)],
  amdgpu_gfx: [100, since(12)], aarch64_sme_preservemost_from_x0: [102, since(16)],
  aarch64_sme_preservemost_from_x2: [103, since(16)], amdgpu_cs_chain: [104, since(17)],
  amdgpu_cs_chain_preserve: [105, since(17)], m68k_rtdcc: [106, since(18)], graalcc: [107, since(18)],
  riscv_vector_cc: [110, since(19)], aarch64_sme_preservemost_from_x1: [111, since(19)],
  amdgpu_gfx_whole_wave: [124, since(22)], cheriot_compartmentcallcc: [125, since(22)],
  cheriot_compartmentcalleecc: [126, since(22)], cheriot_librarycallcc: [127, since(22)],
} as const;

type Row = readonly [code: number, releases: Releases];

/** RISC-V has a convention for each length of vector, from 32 bits up. */
const BY_VECTOR_LENGTH = Array.from({ length: 12 }, (_, i): [string, Row] => [
  `riscv_vls_cc(${32 << i})`,
  [112 + i, since(21)],
]);

const CONVENTIONS: ReadonlyMap<string, Row> = new Map([
  ['', [0, ALWAYS]],
  ...Object.entries<Row>(ROWS),
  ...BY_VECTOR_LENGTH,
]);

/** The largest number that a convention may have after LLVM 3.7. */
const LAST_CONVENTION = 1023;

function rowOf(convention: string): Row | undefined {
  const row = CONVENTIONS.get(convention);
  if (row !== undefined || !/^cc\d+$/.test(convention)) return row;
  const code = Number(convention.slice(2));
  return code < 2 ** 32 ? [code, code <= LAST_CONVENTION ? ALWAYS : until(3.7)] : undefined;
}

/** The number of a convention such as `spir_kernel` or `cc76`; 0 for ''. Undefined if there is no such convention. */
export function callingConventionCode(convention: string): number | undefined {
  return rowOf(convention)?.[0];
}

export function callingConventionReleases(convention: string): Releases | undefined {
  return rowOf(convention)?.[1];
}

/** What a release calls the convention with this number: its keyword, '' for C's, or else `cc` and the number. */
export function callingConventionName(code: number, release: Release): string {
  for (const [name, [each, releases]] of CONVENTIONS) {
    if (each === code && releases.since <= release && release <= releases.until) return name;
  }
  return `cc${code}`;
}
