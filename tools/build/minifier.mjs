/**
 * The Rollup plugin that minifies a bundle, for speed and not for size. Terser puts the numbers in place of constants
 * such as `Token.Comma`, which saves a tenth of the time of a run that ends before V8 has optimised it.
 */
import { minify } from 'terser';

const options = {
  module: true,
  sourceMap: true,
  // Stack traces and profiles keep their names, and small functions stay small for V8's optimiser.
  keep_classnames: true,
  keep_fnames: true,
  compress: { inline: false, reduce_funcs: false },
  format: { max_line_len: 500 },
};

export function minifier() {
  return { name: 'minifier', renderChunk: (code) => minify(code, structuredClone(options)) };
}
