/** The `gpuir` command, for a package that wants to ship it with plugins of its own. */
export { main, start } from './main.js';
export { bringsCode } from './plugins/user-code.js';
export type { Distribution } from './plugins/distribution.js';
export type { Config, LintConfig } from './plugins/config-schema.js';
