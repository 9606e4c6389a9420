/** The plugin: the default export that gpuir looks for. */
import { definePlugin } from '@gpuir/pass-registry';
import { divideToShift } from './divide-to-shift.js';
import { largeStack } from './large-stack.js';
import { stackUsage } from './stack-usage.js';

export default definePlugin({ name: 'example', passes: [divideToShift], analyses: [stackUsage], rules: [largeStack] });
