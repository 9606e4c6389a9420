/**
 * The Rollup plugin that puts the numbers in place of constants such as `Token.Comma`, which speeds up a run that ends
 * before V8 has optimised it. Names and the shape of the code are kept, so that stack traces and profiles can be read.
 */
import { minify } from 'terser';

const options = {
  toplevel: true,
  mangle: false,
  keep_classnames: true,
  keep_fnames: true,
  compress: { defaults: false, evaluate: true, hoist_props: true, reduce_vars: true, unused: true },
  format: { beautify: true, indent_level: 2 },
};

/** Only the chunk that every run loads is worth the time that Terser takes. */
export function constantInliner() {
  return {
    name: 'constant-inliner',
    renderChunk: (code, { isEntry }) => (isEntry ? minify(code, structuredClone(options)) : null),
  };
}
