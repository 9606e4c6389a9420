/** The codes of the properties of globals. */
import type { Linkage } from '@gpuir/ir-core';

export const LINKAGE_CODES: Readonly<Record<Linkage, number>> = {
  external: 0,
  appending: 2,
  internal: 3,
  extern_weak: 7,
  common: 8,
  private: 9,
  available_externally: 12,
  weak: 16,
  weak_odr: 17,
  linkonce: 18,
  linkonce_odr: 19,
};

/** The codes that LLVM gave up before 3.7, but still reads. Zig writes some. */
// prettier-ignore
export const FORMER_LINKAGES: Readonly<Record<number, Linkage>> = {
  1: 'weak', 4: 'linkonce', 5: 'external', 6: 'external', 10: 'weak_odr', 11: 'linkonce_odr', 13: 'private',
  14: 'private', 15: 'external',
};

// In each of these lists the first has code 1. Code 0 means that nothing is written.
export const VISIBILITIES = ['hidden', 'protected'] as const;
export const DLL_STORAGES = ['dllimport', 'dllexport'] as const;
export const THREAD_MODELS = ['generaldynamic', 'localdynamic', 'initialexec', 'localexec'] as const;
export const UNNAMED_ADDRESSES = ['unnamed_addr', 'local_unnamed_addr'] as const;
export const CODE_MODELS: readonly string[] = ['tiny', 'small', 'kernel', 'medium', 'large'];

export function comdatSelections(release: number): readonly string[] {
  return ['any', 'exactmatch', 'largest', release < 13 ? 'noduplicates' : 'nodeduplicate', 'samesize'];
}

/** By bit. */
export const SANITIZERS: readonly string[] = [
  'no_sanitize_address',
  'no_sanitize_hwaddress',
  'sanitize_memtag',
  'sanitize_address_dyninit',
];
