/** Every step that is not particular to a target. A new release adds files to this folder, and lines here. */
import type { ConversionStep } from '../step.js';
import { subprogramAttachments } from './03.8-subprogram-attachments.js';
import { variableTags } from './03.8-variable-tags.js';
import { callLocations } from './03.9-call-locations.js';
import { maskedOverloads } from './03.9-masked-overloads.js';
import { subprogramUnits } from './03.9-subprogram-units.js';
import { typeReferences } from './03.9-type-references.js';
import { fragments } from './04-fragments.js';
import { globalVariableExpressions } from './04-global-variable-expressions.js';
import { invariantOverloads } from './04-invariant-overloads.js';
import { declarationPlaces } from './05-declaration-places.js';
import { expressionArithmetic } from './05-expression-arithmetic.js';
import { maxModuleFlags } from './05-max-module-flags.js';
import { objectSizeOfNull } from './05-objectsize-null.js';
import { pointerOverloads } from './05-pointer-overloads.js';
import { syncScopes } from './05-sync-scopes.js';
import { debugValueOffset } from './06-debug-value-offset.js';
import { funnelShifts } from './07-funnel-shifts.js';
import { invariantGroups } from './07-invariant-groups.js';
import { memoryAlignment } from './07-memory-alignment.js';
import { retainedNodes } from './07-retained-nodes.js';
import { unsignedEnumerators } from './07-unsigned-enumerators.js';
import { floatExchange } from './08-float-exchange.js';
import { negation } from './08-fneg.js';
import { framePointer } from './08-frame-pointer.js';
import { constantTest } from './08-is-constant.js';
import { minimum } from './08-minimum.js';
import { saturatingArithmetic } from './08-saturating-arithmetic.js';
import { subprogramFlags } from './08-subprogram-flags.js';
import { byValueType } from './09-byval-type.js';
import { constructorData } from './09-constructor-data.js';
import { floatAtomics } from './09-float-atomics.js';
import { dynamicObjectSize } from './09-objectsize-dynamic.js';
import { roundingToIntegers } from './09-rounding-to-integers.js';
import { addressOverloads } from './10-address-overloads.js';
import { callSiteSubprograms } from './10-call-site-subprograms.js';
import { freeze } from './10-freeze.js';
import { moduleSysroot } from './10-module-sysroot.js';
import { pointerMask } from './10-ptrmask.js';
import { assumeBundles } from './11-assume-bundles.js';
import { denormalModes } from './11-denormal-modes.js';
import { roundEvenAndRelatives } from './11-intrinsics.js';
import { nullPointerIsValid } from './11-null-pointer-is-valid.js';
import { subrangeBounds } from './11-subrange-bounds.js';
import { integerExtremes } from './12-integer-extremes.js';
import { sanitizerTrap } from './12-sanitizer-trap.js';
import { saturatingConversions } from './12-saturating-conversions.js';
import { scopeDeclarations } from './12-scope-declarations.js';
import { structReturnType } from './12-sret-type.js';
import { vectorReductions } from './12-vector-reductions.js';
import { argumentLists } from './13-argument-lists.js';
import { atomicAlignment } from './13-atomic-alignment.js';
import { comdatSpelling } from './13-comdat-spelling.js';
import { failureOrderings } from './13-failure-orderings.js';
import { inAllocaType } from './13-inalloca-type.js';
import { powerOverload } from './13-powi-overload.js';
import { elementTypes } from './14-element-types.js';
import { assemblyLabels } from './15-assembly-labels.js';
import { atomicExtremes } from './15-atomic-extremes.js';
import { floatClasses } from './15-float-classes.js';
import { inlineMemset } from './15-inline-memset.js';
import { minModuleFlags } from './15-min-module-flags.js';
import { subvectors } from './15-subvectors.js';
import { unnamedGlobals } from './15-unnamed-globals.js';
import { unwindTableKinds } from './15-unwind-table-kinds.js';
import { annotationOverloads } from './16-annotation-overloads.js';
import { assignmentTracking } from './16-assignment-tracking.js';
import { memoryAttribute } from './16-memory-attribute.js';
import { separateStorage } from './16-separate-storage.js';
import { targetTypes } from './16-target-types.js';
import { threadLocalAddress } from './16-thread-local-address.js';
import { wrappingAtomics } from './16-wrapping-atomics.js';
import { debugAddress } from './17-debug-address.js';
import { dynamicDenormals } from './17-dynamic-denormals.js';
import { exponents } from './17-ldexp.js';
import { localImports } from './17-local-imports.js';
import { minimumReductions } from './17-minimum-reductions.js';
import { vectorRanges } from './17-vector-ranges.js';
import { powersOfTen } from './18-exp10.js';
import { stackOverloads } from './18-stack-overloads.js';
import { staticMembers } from './18-static-members.js';
import { debugRecords } from './19-debug-records.js';
import { exceptionTypeOverload } from './19-exception-type-overload.js';
import { expectedWeights } from './19-expected-weights.js';
import { rangeAttribute } from './19-range-attribute.js';
import { threeWayComparisons } from './19-three-way-comparisons.js';
import { trigonometry } from './19-trigonometry.js';
import { variadicOverloads } from './19-variadic-overloads.js';
import { vectorAtomics } from './19-vector-atomics.js';
import { vectorIntrinsics } from './19-vector-intrinsics.js';
import { aggregateFastMath } from './20-aggregate-fast-math.js';
import { fakeUses } from './20-fake-uses.js';
import { minimumNumber } from './20-minimum-number.js';
import { mmxType } from './20-mmx.js';
import { sineAndCosine } from './20-sincos.js';
import { subtractingAtomics } from './20-subtracting-atomics.js';
import { captures } from './21-captures.js';
import { computedSizes } from './21-computed-sizes.js';
import { errnoMemory } from './21-errno-memory.js';
import { minimumAtomics } from './21-minimum-atomics.js';
import { integralParts } from './21-modf.js';
import { threadPointerOverload } from './21-thread-pointer-overload.js';
import { unknownWeights } from './21-unknown-weights.js';
import { languageNames } from './22-language-names.js';
import { lifetimeSizes } from './22-lifetime-sizes.js';
import { maskedAlignment } from './22-masked-alignment.js';
import { pointerToAddress } from './22-ptrtoaddr.js';
import { targetMemory } from './22-target-memory.js';
import { byteType } from './23-byte-type.js';
import { denormalEnvironment } from './23-denormal-environment.js';
import { elementwiseAtomics } from './23-elementwise-atomics.js';
import { minimumNumberAtomics } from './23-minimum-number-atomics.js';
import { layoutSyntax } from './layout-syntax.js';
import { reservedFramePointers } from './reserved-frame-pointers.js';
import { vectorRounding } from './vector-rounding.js';

export const GENERAL_STEPS: readonly ConversionStep[] = [
  ...[subprogramAttachments, variableTags],
  ...[callLocations, maskedOverloads, subprogramUnits, typeReferences],
  ...[fragments, globalVariableExpressions, invariantOverloads],
  ...[declarationPlaces, expressionArithmetic, maxModuleFlags, objectSizeOfNull, pointerOverloads, syncScopes],
  ...[debugValueOffset],
  ...[funnelShifts, invariantGroups, memoryAlignment, retainedNodes, unsignedEnumerators],
  ...[floatExchange, negation, framePointer, constantTest, minimum, saturatingArithmetic, subprogramFlags],
  ...[byValueType, constructorData, floatAtomics, dynamicObjectSize, roundingToIntegers],
  ...[addressOverloads, callSiteSubprograms, freeze, moduleSysroot, pointerMask],
  ...[assumeBundles, denormalModes, roundEvenAndRelatives, nullPointerIsValid, subrangeBounds],
  ...[integerExtremes, sanitizerTrap, saturatingConversions, scopeDeclarations, structReturnType, vectorReductions],
  ...[argumentLists, atomicAlignment, comdatSpelling, failureOrderings, inAllocaType, powerOverload],
  ...[elementTypes],
  ...[
    assemblyLabels,
    atomicExtremes,
    floatClasses,
    inlineMemset,
    minModuleFlags,
    subvectors,
    unnamedGlobals,
    unwindTableKinds,
  ],
  ...[
    annotationOverloads,
    assignmentTracking,
    memoryAttribute,
    separateStorage,
    targetTypes,
    threadLocalAddress,
    wrappingAtomics,
  ],
  ...[debugAddress, dynamicDenormals, exponents, localImports, minimumReductions, vectorRanges],
  ...[powersOfTen, stackOverloads, staticMembers],
  ...[
    debugRecords,
    exceptionTypeOverload,
    expectedWeights,
    rangeAttribute,
    threeWayComparisons,
    trigonometry,
    variadicOverloads,
    vectorAtomics,
    vectorIntrinsics,
  ],
  ...[aggregateFastMath, fakeUses, minimumNumber, mmxType, sineAndCosine, subtractingAtomics],
  ...[captures, computedSizes, errnoMemory, minimumAtomics, integralParts, threadPointerOverload, unknownWeights],
  ...[languageNames, lifetimeSizes, maskedAlignment, pointerToAddress, targetMemory],
  ...[byteType, denormalEnvironment, elementwiseAtomics, minimumNumberAtomics],
  ...layoutSyntax,
  ...reservedFramePointers,
  ...vectorRounding,
];
