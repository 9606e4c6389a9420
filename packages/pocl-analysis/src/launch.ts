/** This target's built-ins for a launch. An entry point of its own, so that no other command loads them. */
import type { LaunchTarget } from '@gpuir/ir-analysis';
import { startAmdgpu } from './launch/amdgpu/amdgpu.js';
import { cLibrary } from './launch/c-library.js';
import { startHeap } from './launch/heap.js';
import { startNvptx } from './launch/nvptx/nvptx.js';
import { startOpenCl } from './launch/opencl/opencl.js';

/** The built-ins of OpenCL C, CUDA and HIP. */
export const launchTarget: LaunchTarget = {
  name: 'opencl-cuda-hip',
  start(context) {
    const openCl = startOpenCl(context);
    const others = [startNvptx(context), startAmdgpu(context), startHeap(context), cLibrary];
    return {
      argument: openCl.argument,
      call: (call, emit) => others.reduce((result, next) => result ?? next(call, emit), openCl.call(call, emit)),
    };
  },
};
