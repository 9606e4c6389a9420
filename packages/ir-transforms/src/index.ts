/** The clean-up passes, with which a pipeline can finish without LLVM. */
import { definePlugin, type Plugin } from '@gpuir/pass-registry';
import { dce } from './dce.js';
import { instsimplify } from './instsimplify.js';
import { mem2reg } from './mem2reg/mem2reg.js';
import { simplifycfg } from './simplifycfg/simplifycfg.js';

/** The plugin: `dce`, `instsimplify`, `simplifycfg` and `mem2reg`. */
const plugin: Plugin = definePlugin({
  name: '@gpuir/ir-transforms',
  passes: [dce, instsimplify, simplifycfg, mem2reg],
});

export default plugin;
