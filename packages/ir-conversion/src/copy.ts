/** Copies the input into the wanted dialect, with all that has to change on the way: types, attributes and constants. */
import { AttributeList, type Constant, constantLike, type Type } from '@gpuir/ir-core';
import { copyModule, type MapperHooks } from '@gpuir/ir-editing';
import type { Conversion } from './conversion.js';
import { dropLackingAttributes } from './leftovers/attributes.js';
import { adaptExpression, isExpressible } from './leftovers/constant-expressions.js';
import { TypedCopy } from './pointers/typed-copy.js';
import type { Route } from './route.js';

/** Modules have few lists of attributes and many uses of each, so each list is rewritten once for each signature. */
function attributeHook(conversion: Conversion, route: Route): MapperHooks['attributes'] {
  const rewrites = [...route.attributes, dropLackingAttributes];
  const known = new Map<AttributeList, Map<unknown, AttributeList>>();
  return (mapped, owner) => {
    if (owner.attributes === AttributeList.empty && (owner.kind === 'function' || owner.callee.kind !== 'asm'))
      return undefined;
    // What a variadic call passes, and what assembly takes, is not in the type.
    const isSpecial = owner.kind !== 'function' && (owner.functionType.variadic || owner.callee.kind === 'asm');
    let lists = known.get(mapped);
    if (lists === undefined) known.set(mapped, (lists = new Map()));
    let list = isSpecial ? undefined : lists.get(owner.functionType);
    if (list === undefined) {
      list = rewrites.reduce((each, rewrite) => rewrite(each, owner, conversion), mapped);
      if (!isSpecial) lists.set(owner.functionType, list);
    }
    return list;
  };
}

/** Says whether the copy holds a constant expression that its release lacks. */
export function copyInput(conversion: Conversion, route: Route, movesBodies: boolean): boolean {
  const { input, module } = conversion;
  const typed = input.dialect.opaquePointers && !module.dialect.opaquePointers ? new TypedCopy(input) : undefined;
  let hasLackingExpression = false;
  const attributes = attributeHook(conversion, route)!;
  conversion.mapper = copyModule(input, module, {
    ...typed?.hooks(),
    movesBodies,
    type: (type, mapper) =>
      route.types.reduce<Type | undefined>((found, rewrite) => found ?? rewrite(type, mapper), undefined),
    attributes(mapped, owner, mapper) {
      conversion.mapper = mapper;
      return attributes(mapped, owner, mapper);
    },
    constant(constant, mapper) {
      if (constant.kind !== 'expression') return typed?.constant(constant, mapper);
      const { type, sourceElementType } = constant;
      const operands = (): Constant[] => constant.operands().map((operand) => mapper.constant(operand));
      const copy =
        typed?.constant(constant, mapper) ??
        constantLike(constant, mapper.type(type), operands(), sourceElementType && mapper.type(sourceElementType));
      const adapted = copy.kind === 'expression' ? adaptExpression(conversion, copy) : copy;
      hasLackingExpression ||= adapted.kind === 'expression' && !isExpressible(adapted);
      return adapted;
    },
  });
  for (const fn of module.functions()) if (fn.isIntrinsic) conversion.noteIntrinsic(fn);
  return hasLackingExpression;
}
