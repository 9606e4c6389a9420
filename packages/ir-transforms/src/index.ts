/** The general passes, with which a pipeline can finish without LLVM. */
import { definePlugin, type Plugin } from '@gpuir/pass-registry';
import { dce } from './dce.js';
import { checkDebugify, debugify } from './debugify/debugify.js';
import { earlyCse } from './early-cse/early-cse.js';
import { extract } from './globals/extract.js';
import { globaldce } from './globals/globaldce.js';
import { internalize } from './globals/internalize.js';
import { alwaysInline, inline } from './inline/inline.js';
import { instsimplify } from './instsimplify.js';
import { mem2reg } from './mem2reg.js';
import { simplifycfg } from './simplifycfg/simplifycfg.js';
import { sroa } from './sroa.js';
import { stripDebug } from './strip-debug.js';

/** The plugin: the clean-up passes, the inliners, and the passes over globals and debug info. */
const plugin: Plugin = definePlugin({
  name: '@gpuir/ir-transforms',
  passes: [
    ...[dce, instsimplify, simplifycfg, mem2reg, sroa, earlyCse],
    ...[inline, alwaysInline, globaldce, internalize, extract],
    ...[stripDebug, debugify, checkDebugify],
  ],
});

export default plugin;
