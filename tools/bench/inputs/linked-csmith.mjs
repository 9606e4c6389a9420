/** Large modules of ordinary code: csmith programs, alternately at -O0 and -O1, linked into one. */
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { cached } from '../../cache.mjs';
import { optimizableO0 } from '../../llvm/clang.mjs';
import { csmithModule } from '../../llvm/csmith.mjs';
import { output } from '../../process.mjs';

const seedsAtOnce = 8;

function program(seed) {
  return csmithModule(seed, 22, [...(seed % 2 === 0 ? optimizableO0 : ['-O1']), `-Dmain=main${seed}`]);
}

/** The path of a module of about `megabytes`, from the lowest seeds that fit. */
export async function linkedCsmith(megabytes) {
  const parts = [];
  let room = megabytes * 1e6;
  for (let first = 1; room > megabytes * 1e4; first += seedsAtOnce) {
    for (const part of await Promise.all(Array.from({ length: seedsAtOnce }, (_, index) => program(first + index)))) {
      const { size } = statSync(part);
      if (size > room) continue;
      parts.push(part);
      room -= size;
    }
  }
  const recipe = parts.map((part) => basename(part));
  return cached(`bench/csmith-${megabytes}mb.ll`, recipe, (path) =>
    output(['llvm-link-22', '-S', ...parts, '-o', path]),
  );
}
