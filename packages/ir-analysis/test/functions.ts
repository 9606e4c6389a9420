/** Builds the small functions that the tests of offsets, effects, folding and simplification ask about. */
import { DominatorTree, printOperand } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { Simplifier } from '../src/index.js';

const PARAMETERS = 'i32 %x, i32 %y, i32 noundef %sure, i8 %byte, i1 %c, float %f, <2 x i32> %v, { i32, i32 } %pair';

/** A function with this body. `value('r')` is its `%r`. Unless `modern` is false, the module has opaque pointers. */
export function functionOf(body, { top = '', attributes = '', modern = true } = {}) {
  const marker = modern ? '@modern = global ptr poison' : '';
  const parameters = modern ? PARAMETERS : PARAMETERS.replace('noundef ', '');
  const text = `${top}\n${marker}\ndefine void @test(${parameters}) ${attributes} {\nentry:\n${body}\nret void\n}\n`;
  const module = parseModule(text);
  const fn = module.getFunction('test');
  const values = new Map([...fn.arguments, ...fn.instructions()].map((each) => [each.name, each]));
  return { module, fn, value: (name) => values.get(name) };
}

/** What `%r` simplifies to, as text without its type; undefined if it stays. */
export function simplified(body, setting = {}, options = {}) {
  const { fn, value } = functionOf(body.includes('%r =') ? body : `%r = ${body}`, setting);
  const result = new Simplifier({ dominators: () => new DominatorTree(fn), ...options }).simplify(value('r'));
  if (result === undefined) return undefined;
  expect(result.type).toBe(value('r').type);
  return printOperand(result).replace(`${result.type} `, '');
}
