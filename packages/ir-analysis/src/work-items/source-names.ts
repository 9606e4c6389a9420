/** What a program's author called a function. */
import { fromByteString, type IrFunction, printName } from '@gpuir/ir-core';
import { itaniumNameOf } from './itanium-names.js';

/** clang 21 and later put an OpenCL kernel's body in a function with this prefix. */
const KERNEL_BODY = /^__clang_ocl_kern_imp_/;
/** DXC mangles names as Microsoft's C++ does: the identifier comes first. */
const MICROSOFT_NAME = /^.?\?([^?@]+)@/;

/** The function's name as text, demangled, with its scopes and template arguments but without its parameters. */
export function sourceNameOf(fn: IrFunction): string {
  if (fn.name === '') return printName(fn).slice(1);
  return fromByteString(
    itaniumNameOf(fn.name) ?? MICROSOFT_NAME.exec(fn.name)?.[1] ?? fn.name.replace(KERNEL_BODY, ''),
  );
}
