/** `null_pointer_is_valid` became a keyword. It had been a string attribute since LLVM 7. */
import { replaceEverywhere, stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const [KEYWORD, STRING] = ['null_pointer_is_valid', 'null-pointer-is-valid'];

export const nullPointerIsValid: ConversionStep = {
  release: 11,
  attributesDown(list, owner, conversion) {
    if (list.fn.has(KEYWORD) && conversion.release < 7) conversion.refuse(`attribute ${KEYWORD}`, owner, 7);
    return replaceEverywhere(list, KEYWORD, () => [stringAttribute(STRING, 'true')]);
  },
  attributesUp: (list) =>
    replaceEverywhere(list, STRING, () => (stringValueOf(list.fn, STRING) === 'true' ? [KEYWORD] : [])),
};
