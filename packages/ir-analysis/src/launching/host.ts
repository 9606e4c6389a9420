/** What the JavaScript functions of a target see of a running kernel. */

/** The type of a buffer's values. */
export type ElementType = 'i8' | 'i16' | 'i32' | 'i64' | 'u8' | 'u16' | 'u32' | 'u64' | 'f16' | 'f32' | 'f64';

/** A byte of a buffer or a variable. Allocation 0 is that of the null pointer. */
export interface HostPointer {
  readonly allocation: number;
  readonly offset: number;
}

/** An integer of more than 32 bits is a `bigint`, and any other number a `number`. A result may be any that fits. */
export type HostValue = number | bigint | boolean | HostPointer;

/** A function of `HostValue`s, which declares the ones that it takes. */
export type HostFunction = (...operands: never[]) => HostValue;

/** The launch's memory, as the running work-item sees it. Accesses are checked, and blamed on the built-in's call. */
export interface HostMemory {
  /** In bytes. */
  sizeOf(pointer: HostPointer): number;
  /** The value `offset` bytes after the pointer. A 64-bit integer may be rounded; read its halves to have it exactly. */
  read(type: ElementType, pointer: HostPointer, offset?: number): number;
  write(type: ElementType, pointer: HostPointer, offset: number, value: number): void;
  /** A pointer of 64 bits. */
  readPointer(pointer: HostPointer, offset?: number): HostPointer;
  /** The bytes up to the first zero, as UTF-8. */
  readText(pointer: HostPointer): string;
  /** Adds to what the kernel has printed. */
  print(text: string): void;
  /** Reports a finding at the call. `message` follows the work-item's name. Undefined behaviour ends the group. */
  report(rule: 'out-of-bounds' | 'undefined-behavior', message: string): void;
}
