/** Tells what a file is, when it turns out not to be LLVM IR. */

const SAMPLE = 1 << 16;

const SIGNS: readonly (readonly [pattern: RegExp, advice: string])[] = [
  [/^\s*(?:; SPIR-V|OpCapability\b)/m, 'SPIR-V assembly: translate the binary with llvm-spirv -r first'],
  [/^\s*(?:ps|vs|cs|gs|hs|ds)_[1-5]_\d\s*$/m, 'Shader Model 5 (DXBC) assembly: compile for Shader Model 6 with dxc'],
  [/^\s*\.version \d[^]*^\s*\.target sm_/m, 'PTX: compile with clang -S -emit-llvm --cuda-device-only instead'],
  [
    /\b(?:__)?kernel\s+void\b|\bget_(?:global|local)_id\b/,
    'OpenCL C source: compile it with clang -S -emit-llvm first',
  ],
  [/\b__(?:global|device)__\b/, 'CUDA or HIP source: compile it with clang -S -emit-llvm --cuda-device-only first'],
  [/^\s*#version \d/m, 'GLSL source'],
  [
    /\bSV_\w+|\[numthreads\b|\[shader\(|\bcbuffer\b|\b(?:float|half)[234]\b|\bTexture[123]D\b/,
    'HLSL source: compile it with dxc first',
  ],
  [
    /^\s*#\s*(?:include|define|pragma)\b|^\s*(?:int|void)\s+\w+\s*\(/m,
    'C or C++ source: compile it with clang -S -emit-llvm first',
  ],
];

/** A message that names what the text is, or undefined if there is no telling. */
export function describeForeignText(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes.subarray(0, SAMPLE));
  if (/^\s*(?:(?:define|declare) [^\n]*@|target (?:triple|datalayout) *=|[@%!][^\n=]*= *(?!Op))\S/m.test(text))
    return undefined;
  const sign = SIGNS.find(([pattern]) => pattern.test(text));
  if (sign !== undefined) return `this is not LLVM IR but ${sign[1]}`;
  return text.includes('\0') && text.includes('\ufffd')
    ? 'this is not LLVM IR but binary data of an unknown kind'
    : undefined;
}
