import fc from 'fast-check';
import { signatureInName } from './mangled-names.js';

function spell(type) {
  if (type.kind === 'pointer') return `${spell(type.pointee)}${type.addressSpace || ''}*`;
  if (type.kind === 'vector' || type.kind === 'array') return `${type.kind}<${type.length} ${spell(type.element)}>`;
  return type.kind === 'integer' ? `i${type.bits}` : (type.format ?? type.name ?? type.kind);
}

test.each([
  ['_Z3foov', ''],
  ['_Z6vload4mPU3AS1Kf', 'ilong, float1*'],
  ['_Z5fractDv4_fPU3AS3S_', 'vector<4 float>, vector<4 float>3*'],
  ['_Z4copyPdPKdS_S1_', 'double*, double*, double*, double*'],
  ['_Z16atomic_fetch_addPU3AS4VU7_Atomicii', 'i324*, i32'],
  ['_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i', 'opencl.image2d_ro_t, opencl.sampler_t, vector<2 i32>'],
  ['_Z6reduceIdLj256EEvPT_S1_j', 'double*, double*, i32'],
  ['_ZN2ns4Grid3setEPKNS_4CellERS0_', 'ns::Cell*, ns::Grid*'],
  ['_Z4tilePA16_fPFviEPPc', 'array<16 float>*, unknown*, i8**'],
  ['_ZL6helperPh.3', 'i8*'],
])('%s takes (%s)', (name, expected) => {
  expect(signatureInName(name).parameters.map(spell).join(', ')).toBe(expected);
});

test('a member function names its class', () => {
  expect(signatureInName('_ZNK2ns4GridIfE4sizeEv').scope).toBe('ns::Grid');
  expect(signatureInName('_ZN4CellC2Ei').scope).toBe('Cell');
});

test.each(['main', '_Z', '_Z9short', '_Z1fS5_', `_Z1f${'P'.repeat(100_000)}i`, `_Z1f${'IN1a'.repeat(50_000)}`])(
  'what cannot be read has no signature (%#)',
  (name) => expect(signatureInName(name)).toBeUndefined(),
);

test('any name is read or given up on', () => {
  const unit = fc.constantFrom(...'PKNEIS_TL0123ifvAFDU', 'Dv4_', '3foo', 'U3AS1', 'St');
  fc.assert(
    fc.property(fc.string({ unit }), (rest) => {
      const signature = signatureInName(`_Z1f${rest}`);
      expect(signature?.parameters.length ?? 0).toBeLessThanOrEqual(rest.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
