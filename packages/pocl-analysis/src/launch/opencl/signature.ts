/** What the mangled name of an OpenCL built-in says that its IR types do not. The first parameter says all of it. */
import type { BuiltInCall } from '@gpuir/ir-analysis';

export interface OpenClCall extends BuiltInCall {
  readonly identifier: string;
  /** All that follows the identifier. */
  readonly parameters: string;
  /** Of the first parameter, or of what it points to. */
  readonly isSigned: boolean;
  readonly isFloat: boolean;
  readonly bytes: number;
}

const SIZES: Readonly<Record<string, number>> = {
  b: 1,
  c: 1,
  a: 1,
  h: 1,
  s: 2,
  t: 2,
  Dh: 2,
  i: 4,
  j: 4,
  f: 4,
  l: 8,
  m: 8,
  x: 8,
  y: 8,
  d: 8,
};

/** Undefined unless the name is mangled as that of a free function. */
export function openClCallOf(call: BuiltInCall): OpenClCall | undefined {
  const [prefix, length] = /^_Z(\d+)/.exec(call.name) ?? [];
  if (prefix === undefined) return undefined;
  const end = prefix.length + Number(length);
  const parameters = call.name.slice(end);
  let rest = parameters;
  for (let qualifier; (qualifier = /^(?:[PKVr]|U(\d+))/.exec(rest));)
    rest = rest.slice(qualifier[0].length + Number(qualifier[1] ?? 0));
  const [, lanes = '1', code = ''] = /^(?:Dv(\d+)_)?(Dh|[a-z])/.exec(rest) ?? [];
  return {
    ...call,
    // PoCL renames some built-ins.
    identifier: call.name.slice(prefix.length, end).replace(/^_cl_/, ''),
    parameters,
    isSigned: /^[casilx]$/.test(code),
    isFloat: /^(Dh|f|d)$/.test(code),
    bytes: (SIZES[code] ?? 0) * (lanes === '3' ? 4 : Number(lanes)),
  };
}
