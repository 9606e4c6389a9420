import { Module } from '@gpuir/ir-core';
import fc from 'fast-check';
import { sourceNameOf } from './source-names.js';

function demangle(symbol: string) {
  const module = new Module();
  return sourceNameOf(module.addFunction(symbol, module.types.function(module.types.void, [])));
}

test.each([
  ['plain', 'plain'],
  ['_Z6reducePfi', 'reduce'],
  ['_ZL6hiddenv', 'hidden'],
  ['_ZN2ns6reduceIfLj256ELb1EEEvPT_', 'ns::reduce<float, 256u, true>'],
  ['_Z1kIN2ns3BoxIiEES2_PKS2_Lin3EEvv', 'k<ns::Box<int>, ns::Box<int>, ns::Box<int> const*, -3>'],
  ['_ZN12_GLOBAL__N_11kEv', '(anonymous namespace)::k'],
  ['_Z3runIZ4mainEUliE0_EvT_', 'run<main::{lambda(int)#2}>'],
  ['_ZN6cudapy3addB2v1Ef', 'cudapy::add'],
  ['_Z1kIXadL_Z1fvEEEvv', 'k<...>'],
  ['_Z99short', '_Z99short'],
  ['\x01?miss@@YAXUPayload@@@Z', 'miss'],
  ['__clang_ocl_kern_imp_k', 'k'],
])('%s is %s', (symbol, name) => {
  expect(demangle(symbol)).toBe(name);
});

test('any symbol gives a name of modest size', () => {
  const piece = fc.constantFrom('N', 'I', 'E', 'S_', 'S0_', 'S1_', 'P', 'J', 'L', 'Z', 'i', '1a', '2', 'St', 'Ul', '_');
  const symbols = fc.array(piece, { maxLength: 300, size: 'max' }).map((pieces) => `_Z1k${pieces.join('')}`);
  fc.assert(
    fc.property(symbols, (symbol) => /^(k|_Z)/.test(demangle(symbol)) && demangle(symbol).length < 1_000_000),
    { seed: 1, numRuns: 300 },
  );
  expect(demangle(`_Z1kI${'P'.repeat(100_000)}iEv`)).toBe('k<...>');
});
