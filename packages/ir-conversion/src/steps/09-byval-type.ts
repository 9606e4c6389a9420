/** `byval` names its type. */
import { attributeTypeStep } from '../pointers/attribute-types.js';
import type { ConversionStep } from '../step.js';

export const byValueType: ConversionStep = attributeTypeStep(9, 'byval');
