/** The keywords of calling conventions. One that the producer had no keyword for keeps its number. */
import { lazily, namesByCode } from './name-tables.js';

const VECTOR_LENGTHS = Array.from({ length: 12 }, (_, i) => `riscv_vls_cc(${32 << i})`);

/** By the first release that prints them. */
const KEYWORDS: readonly [release: number, names: string][] = [
  [
    3.7,
    `8=fastcc coldcc ghccc 13=anyregcc preserve_mostcc preserve_allcc 64=x86_stdcallcc x86_fastcallcc arm_apcscc
     arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernel ptx_device 75=spir_func spir_kernel
     intel_ocl_bicc x86_64_sysvcc x86_64_win64cc x86_vectorcallcc`,
  ],
  [3.8, '17=cxx_fast_tlscc 81=hhvmcc hhvm_ccc x86_intrcc'],
  [3.9, '16=swiftcc 84=avr_intrcc avr_signalcc 87=amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel'],
  [4, '92=x86_regcallcc'],
  [5, '79=win64cc 93=amdgpu_hs'],
  [6, '95=amdgpu_ls amdgpu_es'],
  [8, '97=aarch64_vector_pcs'],
  [10, '18=tailcc cfguard_checkcc 98=aarch64_sve_vector_pcs'],
  [12, '100=amdgpu_gfx'],
  [13, '20=swifttailcc'],
  [16, '102=aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2'],
  [17, '104=amdgpu_cs_chain amdgpu_cs_chain_preserve'],
  [18, '106=m68k_rtdcc graalcc'],
  [19, '21=preserve_nonecc 110=riscv_vector_cc aarch64_sme_preservemost_from_x1'],
  [21, `112=${VECTOR_LENGTHS.join(' ')}`],
  [22, '124=amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc'],
];

const WEBKIT = 12;
const newestFirst = lazily(() => KEYWORDS.map(([since, list]) => ({ since, names: namesByCode(list) })).reverse());

/** '' for the C convention. */
export function callingConventionName(code: number, release: number): string {
  if (code === 0) return '';
  if (code === WEBKIT && release < 18) return 'webkit_jscc';
  return newestFirst().find(({ since, names }) => since <= release && code in names)?.names[code] ?? `cc${code}`;
}
