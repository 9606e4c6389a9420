// profile: lib_6_8
struct Tile { uint2 grid : SV_DispatchGrid; float level; };
RWByteAddressBuffer totals : register(u1, space2);
groupshared uint sum;

[Shader("node")] [NodeLaunch("broadcasting")] [NodeIsProgramEntry] [NodeMaxDispatchGrid(8, 8, 1)]
[NumThreads(4, 2, 1)] [WaveSize(16, 32)]
void split(DispatchNodeInputRecord<Tile> tile, [MaxRecords(4)] [NodeID("leaf")] NodeOutput<Tile> leaves,
           [MaxRecordsSharedWith(leaves)] [AllowSparseNodes] [NodeArraySize(3)] EmptyNodeOutputArray others) {
  InterlockedAdd(sum, 1);
  Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
  GroupNodeOutputRecords<Tile> records = leaves.GetGroupNodeOutputRecords(1);
  records.Get().level = tile.Get().level + sum;
  records.OutputComplete();
  others[1].GroupIncrementOutputCount(1);
}

[Shader("node")] [NodeLaunch("thread")]
void leaf(ThreadNodeInputRecord<Tile> tile) { totals.InterlockedAdd64(0, uint64_t(tile.Get().level)); }
