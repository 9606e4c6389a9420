/** The two records from which AMDGPU code reads the sizes of its launch. Only those fields are filled. */
import type { LaunchContext } from '@gpuir/ir-analysis';

const dimensionsOf = ({ groups, groupSize }: LaunchContext): number =>
  Math.max(1, 1 + groups.findLastIndex((count, axis) => count * groupSize[axis] > 1));

/** HSA's kernel dispatch packet. */
export function dispatchPacket(context: LaunchContext): Uint8Array {
  const view = new DataView(new ArrayBuffer(64));
  view.setUint16(2, dimensionsOf(context), true);
  context.groupSize.forEach((size, axis) => {
    view.setUint16(4 + 2 * axis, size, true);
    view.setUint32(12 + 4 * axis, size * context.groups[axis], true);
  });
  return new Uint8Array(view.buffer);
}

/** The hidden arguments, as code objects have them from version 5. Before, they began with the offsets, which are zero. */
export function implicitArguments(context: LaunchContext): Uint8Array {
  const view = new DataView(new ArrayBuffer(256));
  const flag = context.module
    .getNamedMetadata('llvm.module.flags')
    .find((node) => /code_object_version$/.test(node.getString(1) ?? ''));
  if ((flag?.getNumber(2) ?? 500) >= 500) {
    context.groupSize.forEach((size, axis) => {
      view.setUint32(4 * axis, context.groups[axis], true);
      view.setUint16(12 + 2 * axis, size, true);
    });
    view.setUint16(64, dimensionsOf(context), true);
  }
  return new Uint8Array(view.buffer);
}
