/** Every way in which the files of `sources/` are compiled: four clangs, two levels, with and without debug info. */
import { fileURLToPath } from 'node:url';
import { compile } from '../llvm/clang.mjs';

const versions = [14, 16, 19, 22];
const cuda = ['-x', 'cuda', '--cuda-device-only', '--cuda-gpu-arch=sm_70', '-nocudainc', '-nocudalib'];

const targets = [
  {
    target: 'c',
    file: 'language.c',
    flags: ['-target', 'x86_64-linux-gnu', '-std=gnu17', '-fcommon', '-fenable-matrix'],
  },
  { target: 'c++', file: 'exceptions.cpp', flags: ['-target', 'x86_64-linux-gnu', '-std=c++17'] },
  { target: 'c++-windows', file: 'exceptions.cpp', flags: ['-target', 'x86_64-pc-windows-msvc', '-std=c++17'] },
  { target: 'opencl-spir', file: 'kernels.cl', flags: ['-target', 'spir64', '-cl-std=CL2.0'] },
  {
    target: 'opencl-amdgpu',
    file: 'kernels.cl',
    flags: ['-target', 'amdgcn-amd-amdhsa', '-mcpu=gfx900', '-nogpulib', '-cl-std=CL2.0', '-cl-fast-relaxed-math'],
  },
  { target: 'cuda', file: 'device.cu', flags: cuda },
];

/** Each build as `{ name, version, text(), bitcode() }`. The two functions resolve to the path of clang's output. */
export const clangBuilds = targets.flatMap(({ target, file, flags }) => {
  const source = fileURLToPath(new URL(`sources/${file}`, import.meta.url));
  return versions.flatMap((version) =>
    [['-O0'], ['-O0', '-g'], ['-O2'], ['-O2', '-g']].map((level) => ({
      name: `${target} clang-${version} ${level.join(' ')}`,
      version,
      text: () => compile(version, source, [...flags, ...level]),
      bitcode: () => compile(version, source, [...flags, ...level], { bitcode: true }),
    })),
  );
});
