/** The intrinsics that libNVVM 12.9 compiles. It takes any other for a function that is defined elsewhere, or crashes. */
import { baseNameOf } from '@gpuir/ir-analysis';
import type { Conversion } from '../../conversion.js';

const ROUNDING = String.raw`r[mnpz](?:\.ftz)?`;

/** Each is matched against a whole name, without `llvm.` and without the types that overload it. */
const KNOWN: readonly RegExp[] = [
  /^(?:mem(?:cpy|move|set)|lifetime\.\w+|invariant\.\w+|dbg\.\w+|va_\w+|stacksave|stackrestore|objectsize)$/,
  /^(?:sqrt|fma|fmuladd|floor|ceil|bitreverse|bswap|ctpop|ctlz|cttz|fsh[lr]|\w+\.with\.overflow|convert\.\w+\.fp16)$/,
  /^(?:trap|debugtrap|assume|expect|donothing|sideeffect|(?:\w+\.)?annotation|(?:launder|strip)\.invariant\.group)$/,
  new RegExp(String.raw`^nvvm\.(?:add|mul|div|fma|rcp|sqrt)\.${ROUNDING}\.[fd]$`),
  new RegExp(String.raw`^nvvm\.(?:[fd]2u?(?:i|ll)|u?(?:i|ll)2[fd]|d2f|f2h)\.${ROUNDING}$`),
  /^nvvm\.(?:ceil|floor|round|trunc|saturate|fabs|fmin|fmax)(?:\.ftz)?\.[fd]$/,
  /^nvvm\.(?:(?:sin|cos|ex2|lg2|div|sqrt|rsqrt|rcp)\.approx(?:\.ftz)?\.[fd]|sqrt\.f)$/,
  /^nvvm\.(?:d2i\.(?:hi|lo)|lohi\.i2d|(?:mul24|mulhi|sad|bitcast)\.\w+|prmt|fns|move|exit|reflect|rotate\..*)$/,
  /^nvvm\.(?:barrier0(?:\.\w+)?|barrier\.n|barrier\.sync(?:\.cnt)?|bar\.warp\.sync|membar\.\w+)$/,
  /^nvvm\.(?:shfl\.(?:sync\.)?\w+|vote\..*|match\.(?:any|all)\.sync(?:\.i\d+p)?)$/,
  /^nvvm\.(?:atomic|ld[gu]\.global|isspacep|istypep|ptr|tex|tld4|suld|sust|txq|suq|texsurf|compiler)\./,
  /^nvvm\.read\.ptx\.sreg\.(?:n?(?:tid|ctaid)\.\w|n?(?:sm|warp)id|warpsize|laneid|lanemask\.\w+|gridid|clock(?:64)?|pm\d|envreg\d+)$/,
];

export function refuseUnknownIntrinsics(conversion: Conversion): void {
  for (const fn of conversion.intrinsics(/./)) {
    if (KNOWN.some((names) => names.test(baseNameOf(fn)!))) continue;
    const [user] = fn.users();
    if (user === undefined) fn.erase();
    else
      conversion.stop(
        `nvvm has no intrinsic @${fn.name}: libNVVM cannot compile it`,
        user.kind === 'instruction' ? user : fn,
      );
  }
}
