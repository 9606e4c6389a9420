"""Runs a launch file's kernel on an OpenCL implementation: python3 opencl-host.py KERNEL.cl LAUNCH.json [BUILD OPTION...]

It knows the part of a launch file that the benchmark uses: buffers with a range, a fill or a raw file, `save`, and
arguments that are buffers, local memory or 32-bit numbers. A number with a point is a float.
"""
import array
import ctypes as c
import json
import sys
from pathlib import Path

CODES = {'i8': 'b', 'u8': 'B', 'i16': 'h', 'u16': 'H', 'i32': 'i', 'u32': 'I', 'i64': 'q', 'u64': 'Q', 'f32': 'f', 'f64': 'd'}
ANY_DEVICE, COPY_HOST_POINTER = 0xFFFFFFFF, 1 << 5

cl = c.CDLL('libOpenCL.so.1', c.RTLD_GLOBAL)
# Through the process's own symbols, so that `oclgrind python3 ...` can stand in.
cl = c.CDLL(None)


def call(name, *arguments):
    if status := getattr(cl, name)(*arguments):
        sys.exit(f'{name} failed with {status}')


def create(name, *arguments):
    function, status = getattr(cl, name), c.c_int()
    function.restype = c.c_void_p
    handle = function(*arguments, c.byref(status))
    return c.c_void_p(handle) if status.value == 0 else sys.exit(f'{name} failed with {status.value}')


def contents(entry, folder):
    if 'file' in entry:
        return (folder / entry['file']).read_bytes()
    first, step = entry.get('range', [entry.get('fill', 0), 0])
    return array.array(CODES[entry['type']], [first + i * step for i in range(entry['count'])]).tobytes()


def main(source, launch_file, *options):
    launch, folder = json.loads(Path(launch_file).read_text()), Path(launch_file).parent
    platform, device = c.c_void_p(), c.c_void_p()
    call('clGetPlatformIDs', 1, c.byref(platform), None)
    call('clGetDeviceIDs', platform, c.c_uint64(ANY_DEVICE), 1, c.byref(device), None)
    context = create('clCreateContext', None, 1, c.byref(device), None, None)
    queue = create('clCreateCommandQueue', context, device, c.c_uint64(0))
    program = create('clCreateProgramWithSource', context, 1, c.byref(c.c_char_p(Path(source).read_bytes())), None)
    call('clBuildProgram', program, 0, None, ' '.join(options).encode(), None, None)
    kernel = create('clCreateKernel', program, launch['kernel'].encode())

    data = {name: contents(entry, folder) for name, entry in launch['buffers'].items()}
    buffers = {name: create('clCreateBuffer', context, c.c_uint64(COPY_HOST_POINTER), c.c_size_t(len(each)), each) for name, each in data.items()}
    for index, given in enumerate(launch['arguments']):
        if isinstance(given, dict):
            call('clSetKernelArg', kernel, index, c.c_size_t(given['local']), None)
            continue
        value = buffers[given] if isinstance(given, str) else c.c_float(given) if isinstance(given, float) else c.c_int(given)
        call('clSetKernelArg', kernel, index, c.c_size_t(c.sizeof(value)), c.byref(value))

    size = launch['groupSize']
    sizes = c.c_size_t * len(size)
    whole = sizes(*(side * count for side, count in zip(size, launch['groups'])))
    call('clEnqueueNDRangeKernel', queue, kernel, len(size), None, whole, sizes(*size), 0, None, None)
    call('clFinish', queue)
    for name, entry in launch['buffers'].items():
        if 'save' in entry:
            result = c.create_string_buffer(len(data[name]))
            call('clEnqueueReadBuffer', queue, buffers[name], 1, c.c_size_t(0), c.c_size_t(len(result)), result, 0, None, None)
            (folder / entry['save']).write_bytes(result.raw)


main(*sys.argv[1:])
