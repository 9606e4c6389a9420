/** This target's built-ins for a launch. An entry point of its own, so that no other command loads them. */
import type { LaunchTarget } from '@gpuir/ir-analysis';
import { cLibrary } from './launch/c-library.js';
import { startOpenCl } from './launch/opencl/opencl.js';

/** The built-ins of OpenCL C, CUDA and HIP. */
export const launchTarget: LaunchTarget = {
  name: 'opencl-cuda-hip',
  start(context) {
    const openCl = startOpenCl(context);
    return {
      argument: openCl.argument,
      call: (call, emit) => openCl.call(call, emit) ?? cLibrary(call, emit),
    };
  },
};
