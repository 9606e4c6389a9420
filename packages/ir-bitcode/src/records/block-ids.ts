/** The kinds of block that hold IR. Any other is passed over, as LLVM does: summaries and symbols. */
export const BlockId = {
  Module: 8,
  AttributeLists: 9,
  AttributeGroups: 10,
  Constants: 11,
  Function: 12,
  Identification: 13,
  ValueNames: 14,
  Metadata: 15,
  Attachments: 16,
  Types: 17,
  UseLists: 18,
  BundleTags: 21,
  MetadataKinds: 22,
  StringTable: 23,
  SyncScopes: 26,
} as const;
