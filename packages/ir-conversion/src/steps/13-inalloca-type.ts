/** `inalloca` names its type. */
import { attributeTypeStep } from '../pointers/attribute-types.js';
import type { ConversionStep } from '../step.js';

export const inAllocaType: ConversionStep = attributeTypeStep(13, 'inalloca');
