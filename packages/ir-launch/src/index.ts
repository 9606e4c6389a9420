/** Runs GPU kernels and compute shaders on the CPU, and finds their races. */
export {};
