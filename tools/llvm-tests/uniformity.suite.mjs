/** The barrier lint on what clang makes of real kernels, and `pocl-vua` beside LLVM's uniformity analysis. */
import { declareComparisons } from './uniformity/compare-with-llvm.mjs';
import { declareLintTests } from './uniformity/lint-kernels.mjs';

export default async function declare(test) {
  declareLintTests(test);
  return declareComparisons(test);
}
