/** `sret` names its type. */
import { attributeTypeStep } from '../pointers/attribute-types.js';
import type { ConversionStep } from '../step.js';

export const structReturnType: ConversionStep = attributeTypeStep(12, 'sret');
