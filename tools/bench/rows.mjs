/** Every row of the benchmark. A file in `rows/` exports `comparisons`, `scalings` or both, in the shape of ours. */
import { globSync } from 'tinyglobby';
import * as general from './comparisons.mjs';
import * as growth from './scalings.mjs';

const files = globSync('rows/*.mjs', { cwd: import.meta.dirname }).sort();
const sources = [general, growth, ...(await Promise.all(files.map((file) => import(`./${file}`))))];

export const comparisons = sources.flatMap((source) => source.comparisons ?? []);
export const scalings = sources.flatMap((source) => source.scalings ?? []);
