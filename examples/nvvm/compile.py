#!/usr/bin/env python3
"""Prints the PTX that libNVVM makes of a module, which is text or bitcode in the nvvm dialect.

    compile.py LIBNVVM MODULE [OPTION | LIBRARY]...

Options such as -arch=compute_75 go to libNVVM. A library, such as libdevice.10.bc, is linked as far as it is needed.
"""
import sys
from ctypes import CDLL, byref, c_char_p, c_size_t, c_void_p, create_string_buffer
from pathlib import Path

nvvm = CDLL(sys.argv[1])
program = c_void_p()
options = [word.encode() for word in sys.argv[3:] if word.startswith('-')]
libraries = [word for word in sys.argv[3:] if not word.startswith('-')]


def add(function, path):
    module = Path(path).read_bytes()
    return function(program, module, c_size_t(len(module)), path.encode())


def run(function):
    return function(program, len(options), (c_char_p * len(options))(*options))


def fetch(what):
    size = c_size_t()
    getattr(nvvm, f'nvvmGet{what}Size')(program, byref(size))
    text = create_string_buffer(size.value)
    getattr(nvvm, f'nvvmGet{what}')(program, text)
    return text.value.decode(errors='replace')


failed = (
    nvvm.nvvmCreateProgram(byref(program))
    or add(nvvm.nvvmAddModuleToProgram, sys.argv[2])
    or any(add(nvvm.nvvmLazyAddModuleToProgram, path) for path in libraries)
    or run(nvvm.nvvmVerifyProgram)
    or run(nvvm.nvvmCompileProgram)
)
sys.stderr.write(fetch('ProgramLog'))
if failed:
    sys.exit(1)
sys.stdout.write(fetch('CompiledResult'))
