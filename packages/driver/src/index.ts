/** The `gpuir` command, for a package that wants to ship it with plugins of its own. */
export { main } from './main.js';
export type { Distribution } from './plugins/distribution.js';
export type { Config } from './plugins/read-config.js';
