/** Compiles right and wrong kernels in many ways, and requires that `gpuir lint` reports exactly the wrong ones. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile, gpuirCommand, run } from '../harness.mjs';

const OPENCL = '-cl-std=CL1.2 -target';
const CUDA = '-x cuda --cuda-device-only -nogpulib -nogpuinc --cuda-gpu-arch=sm_60';
const HIP = '-x hip --cuda-device-only -nogpulib -nogpuinc --offload-arch=gfx900';

const OPENCL_BUILDS = [
  [22, `${OPENCL} spir64 -O0`],
  [22, `${OPENCL} spir64 -O2 -g`],
  [14, `${OPENCL} spir64 -O2`],
  [22, `${OPENCL} amdgcn-amd-amdhsa -nogpulib -O2`],
  [22, `${OPENCL} nvptx64-nvidia-nvcl -O1`],
  [14, `${OPENCL} spir64 -O0 -g`],
  [16, `${OPENCL} spir -O3`],
  [19, `${OPENCL} x86_64-linux-gnu -O2`],
  [22, `${OPENCL} amdgcn-amd-amdhsa -nogpulib -O0`],
];
const CUDA_BUILDS = [14, 19, 22].flatMap((version) =>
  [CUDA, HIP].flatMap((language) => ['-O0', '-O2'].map((level) => [version, `${language} ${level}`])),
);

const SOURCES = [
  { file: 'right.cl', builds: OPENCL_BUILDS, wrong: undefined },
  { file: 'wrong.cl', builds: OPENCL_BUILDS, wrong: /(?<=^kernel void )\w+/gm },
  { file: 'kernels.cu', builds: CUDA_BUILDS, wrong: /(?<=^KERNEL )wrong\w+/gm },
];

export function declareLintTests(test) {
  for (const { file, builds, wrong } of SOURCES) {
    const source = fileURLToPath(new URL(file, import.meta.url));
    for (const [version, flags] of builds) {
      test(`lint ${file}, clang ${version} ${flags}`, async () => {
        const expected = wrong ? readFileSync(source, 'utf8').match(wrong) : [];
        const ir = await compile(version, source, flags.split(' '));
        const { status, stdout, stderr } = await run([...gpuirCommand, 'lint', '--format', 'json', ir]);
        assert.doesNotMatch(stderr, /warning|error/);
        const reported = new Set(JSON.parse(stdout).findings.map(({ kernel }) => kernel));
        const missed = expected.filter((name) => !reported.has(name));
        const falseAlarms = [...reported].filter((name) => !expected.includes(name));
        assert.ok(
          missed.length + falseAlarms.length === 0,
          `missed: ${missed}; false alarms: ${falseAlarms}; in ${ir}`,
        );
        assert.equal(status, wrong ? 1 : 0);
      });
    }
  }
}
