/** What a ray query searches. `Buffer` is a buffer's name in a launch's description, and the buffer itself for a target. */

/** Triangles, as x, y and z of each vertex, or boxes, as their least and their greatest corner. It is opaque by default. */
export type SceneGeometry<Buffer = string> = { readonly opaque?: boolean } & (
  { readonly triangles: Buffer; readonly indices?: Buffer } | { readonly boxes: Buffer }
);

/** Geometries, placed in the world. The numbers are those of `D3D12_RAYTRACING_INSTANCE_DESC`. */
export interface SceneInstance<Buffer = string> {
  readonly geometries: readonly SceneGeometry<Buffer>[];
  /** From its own space to the world, as three rows of four. By default, none. */
  readonly transform?: readonly number[];
  readonly id?: number;
  /** By default, every ray sees it. */
  readonly mask?: number;
  /** To the index of a hit group. */
  readonly contribution?: number;
  readonly flags?: number;
}

/** An acceleration structure. */
export interface Scene<Buffer = string> {
  readonly instances: readonly SceneInstance<Buffer>[];
}
