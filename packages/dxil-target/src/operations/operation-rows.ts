/**
 * The facts about each DXIL operation, as DXC defines them. A row is: the opcode; the name; the family of functions
 * that carries it; its effect on memory, with `+wave` for a wave operation; and the operands that follow the opcode.
 * It is one string, so that a run which meets no DXIL pays nothing for it.
 */
export const OPERATION_ROWS = `\
0 TempRegLoad tempRegLoad read index
1 TempRegStore tempRegStore any index,value
2 MinPrecXRegLoad minPrecXRegLoad read regIndex,index,component
3 MinPrecXRegStore minPrecXRegStore any regIndex,index,component,value
4 LoadInput loadInput none inputSigId,rowIndex,colIndex,gsVertexAxis
5 StoreOutput storeOutput any outputSigId,rowIndex,colIndex,value
6 FAbs unary none value
7 Saturate unary none value
8 IsNaN isSpecialFloat none value
9 IsInf isSpecialFloat none value
10 IsFinite isSpecialFloat none value
11 IsNormal isSpecialFloat none value
12 Cos unary none value
13 Sin unary none value
14 Tan unary none value
15 Acos unary none value
16 Asin unary none value
17 Atan unary none value
18 Hcos unary none value
19 Hsin unary none value
20 Htan unary none value
21 Exp unary none value
22 Frc unary none value
23 Log unary none value
24 Sqrt unary none value
25 Rsqrt unary none value
26 Round_ne unary none value
27 Round_ni unary none value
28 Round_pi unary none value
29 Round_z unary none value
30 Bfrev unary none value
31 Countbits unaryBits none value
32 FirstbitLo unaryBits none value
33 FirstbitHi unaryBits none value
34 FirstbitSHi unaryBits none value
35 FMax binary none a,b
36 FMin binary none a,b
37 IMax binary none a,b
38 IMin binary none a,b
39 UMax binary none a,b
40 UMin binary none a,b
41 IMul binaryWithTwoOuts none a,b
42 UMul binaryWithTwoOuts none a,b
43 UDiv binaryWithTwoOuts none a,b
44 UAddc binaryWithCarryOrBorrow none a,b
45 USubb binaryWithCarryOrBorrow none a,b
46 FMad tertiary none a,b,c
47 Fma tertiary none a,b,c
48 IMad tertiary none a,b,c
49 UMad tertiary none a,b,c
50 Msad tertiary none a,b,c
51 Ibfe tertiary none a,b,c
52 Ubfe tertiary none a,b,c
53 Bfi quaternary none width,offset,value,replacedValue
54 Dot2 dot2 none ax,ay,bx,by
55 Dot3 dot3 none ax,ay,az,bx,by,bz
56 Dot4 dot4 none ax,ay,az,aw,bx,by,bz,bw
57 CreateHandle createHandle read resourceClass,rangeId,index,nonUniformIndex
58 CBufferLoad cbufferLoad read handle,byteOffset,alignment
59 CBufferLoadLegacy cbufferLoadLegacy read handle,regIndex
60 Sample sample read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,clamp
61 SampleBias sampleBias read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,bias,clamp
62 SampleLevel sampleLevel read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,LOD
63 SampleGrad sampleGrad read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp
64 SampleCmp sampleCmp read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,clamp
65 SampleCmpLevelZero sampleCmpLevelZero read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue
66 TextureLoad textureLoad read srv,mipLevelOrSampleCount,coord0,coord1,coord2,offset0,offset1,offset2
67 TextureStore textureStore any srv,coord0,coord1,coord2,value0,value1,value2,value3,mask
68 BufferLoad bufferLoad read srv,index,wot
69 BufferStore bufferStore any uav,coord0,coord1,value0,value1,value2,value3,mask
70 BufferUpdateCounter bufferUpdateCounter any uav,inc
71 CheckAccessFullyMapped checkAccessFullyMapped read status
72 GetDimensions getDimensions read handle,mipLevel
73 TextureGather textureGather read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel
74 TextureGatherCmp textureGatherCmp read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,channel,compareValue
75 Texture2DMSGetSamplePosition texture2DMSGetSamplePosition read srv,index
76 RenderTargetGetSamplePosition renderTargetGetSamplePosition read index
77 RenderTargetGetSampleCount renderTargetGetSampleCount read
78 AtomicBinOp atomicBinOp any handle,atomicOp,offset0,offset1,offset2,newValue
79 AtomicCompareExchange atomicCompareExchange any handle,offset0,offset1,offset2,compareValue,newValue
80 Barrier barrier any barrierMode
81 CalculateLOD calculateLOD read handle,sampler,coord0,coord1,coord2,clamped
82 Discard discard any condition
83 DerivCoarseX unary none value
84 DerivCoarseY unary none value
85 DerivFineX unary none value
86 DerivFineY unary none value
87 EvalSnapped evalSnapped none inputSigId,inputRowIndex,inputColIndex,offsetX,offsetY
88 EvalSampleIndex evalSampleIndex none inputSigId,inputRowIndex,inputColIndex,sampleIndex
89 EvalCentroid evalCentroid none inputSigId,inputRowIndex,inputColIndex
90 SampleIndex sampleIndex none
91 Coverage coverage none
92 InnerCoverage innerCoverage none
93 ThreadId threadId none component
94 GroupId groupId none component
95 ThreadIdInGroup threadIdInGroup none component
96 FlattenedThreadIdInGroup flattenedThreadIdInGroup none
97 EmitStream emitStream any streamId
98 CutStream cutStream any streamId
99 EmitThenCutStream emitThenCutStream any streamId
100 GSInstanceID gsInstanceID none
101 MakeDouble makeDouble none lo,hi
102 SplitDouble splitDouble none value
103 LoadOutputControlPoint loadOutputControlPoint none inputSigId,row,col,index
104 LoadPatchConstant loadPatchConstant none inputSigId,row,col
105 DomainLocation domainLocation none component
106 StorePatchConstant storePatchConstant any outputSigID,row,col,value
107 OutputControlPointID outputControlPointID none
108 PrimitiveID primitiveID none
109 CycleCounterLegacy cycleCounterLegacy any
110 WaveIsFirstLane waveIsFirstLane any+wave
111 WaveGetLaneIndex waveGetLaneIndex read+wave
112 WaveGetLaneCount waveGetLaneCount none+wave
113 WaveAnyTrue waveAnyTrue any+wave cond
114 WaveAllTrue waveAllTrue any+wave cond
115 WaveActiveAllEqual waveActiveAllEqual any+wave value
116 WaveActiveBallot waveActiveBallot any+wave cond
117 WaveReadLaneAt waveReadLaneAt any+wave value,lane
118 WaveReadLaneFirst waveReadLaneFirst any+wave value
119 WaveActiveOp waveActiveOp any+wave value,op,sop
120 WaveActiveBit waveActiveBit any+wave value,op
121 WavePrefixOp wavePrefixOp any+wave value,op,sop
122 QuadReadLaneAt quadReadLaneAt any+wave value,quadLane
123 QuadOp quadOp any+wave value,op
124 BitcastI16toF16 bitcastI16toF16 none value
125 BitcastF16toI16 bitcastF16toI16 none value
126 BitcastI32toF32 bitcastI32toF32 none value
127 BitcastF32toI32 bitcastF32toI32 none value
128 BitcastI64toF64 bitcastI64toF64 none value
129 BitcastF64toI64 bitcastF64toI64 none value
130 LegacyF32ToF16 legacyF32ToF16 none value
131 LegacyF16ToF32 legacyF16ToF32 none value
132 LegacyDoubleToFloat legacyDoubleToFloat none value
133 LegacyDoubleToSInt32 legacyDoubleToSInt32 none value
134 LegacyDoubleToUInt32 legacyDoubleToUInt32 none value
135 WaveAllBitCount waveAllOp any+wave value
136 WavePrefixBitCount wavePrefixOp any+wave value
137 AttributeAtVertex attributeAtVertex none inputSigId,inputRowIndex,inputColIndex,VertexID
138 ViewID viewID none
139 RawBufferLoad rawBufferLoad read srv,index,elementOffset,mask,alignment
140 RawBufferStore rawBufferStore any uav,index,elementOffset,value0,value1,value2,value3,mask,alignment
141 InstanceID instanceID none
142 InstanceIndex instanceIndex none
143 HitKind hitKind none
144 RayFlags rayFlags none
145 DispatchRaysIndex dispatchRaysIndex none col
146 DispatchRaysDimensions dispatchRaysDimensions none col
147 WorldRayOrigin worldRayOrigin none col
148 WorldRayDirection worldRayDirection none col
149 ObjectRayOrigin objectRayOrigin none col
150 ObjectRayDirection objectRayDirection none col
151 ObjectToWorld objectToWorld none row,col
152 WorldToObject worldToObject none row,col
153 RayTMin rayTMin none
154 RayTCurrent rayTCurrent read
155 IgnoreHit ignoreHit any
156 AcceptHitAndEndSearch acceptHitAndEndSearch any
157 TraceRay traceRay any AccelerationStructure,RayFlags,InstanceInclusionMask,RayContributionToHitGroupIndex,MultiplierForGeometryContributionToShaderIndex,MissShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax,payload
158 ReportHit reportHit any THit,HitKind,Attributes
159 CallShader callShader any ShaderIndex,Parameter
160 CreateHandleForLib createHandleForLib read Resource
161 PrimitiveIndex primitiveIndex none
162 Dot2AddHalf dot2AddHalf none acc,ax,ay,bx,by
163 Dot4AddI8Packed dot4AddPacked none acc,a,b
164 Dot4AddU8Packed dot4AddPacked none acc,a,b
165 WaveMatch waveMatch any+wave value
166 WaveMultiPrefixOp waveMultiPrefixOp any+wave value,mask0,mask1,mask2,mask3,op,sop
167 WaveMultiPrefixBitCount waveMultiPrefixBitCount any+wave value,mask0,mask1,mask2,mask3
168 SetMeshOutputCounts setMeshOutputCounts any numVertices,numPrimitives
169 EmitIndices emitIndices any PrimitiveIndex,VertexIndex0,VertexIndex1,VertexIndex2
170 GetMeshPayload getMeshPayload read
171 StoreVertexOutput storeVertexOutput any outputSigId,rowIndex,colIndex,value,vertexIndex
172 StorePrimitiveOutput storePrimitiveOutput any outputSigId,rowIndex,colIndex,value,primitiveIndex
173 DispatchMesh dispatchMesh any threadGroupCountX,threadGroupCountY,threadGroupCountZ,payload
174 WriteSamplerFeedback writeSamplerFeedback any feedbackTex,sampledTex,sampler,c0,c1,c2,c3,clamp
175 WriteSamplerFeedbackBias writeSamplerFeedbackBias any feedbackTex,sampledTex,sampler,c0,c1,c2,c3,bias,clamp
176 WriteSamplerFeedbackLevel writeSamplerFeedbackLevel any feedbackTex,sampledTex,sampler,c0,c1,c2,c3,lod
177 WriteSamplerFeedbackGrad writeSamplerFeedbackGrad any feedbackTex,sampledTex,sampler,c0,c1,c2,c3,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp
178 AllocateRayQuery allocateRayQuery any constRayFlags
179 RayQuery_TraceRayInline rayQuery_TraceRayInline any rayQueryHandle,accelerationStructure,rayFlags,instanceInclusionMask,origin_X,origin_Y,origin_Z,tMin,direction_X,direction_Y,direction_Z,tMax
180 RayQuery_Proceed rayQuery_Proceed any rayQueryHandle
181 RayQuery_Abort rayQuery_Abort any rayQueryHandle
182 RayQuery_CommitNonOpaqueTriangleHit rayQuery_CommitNonOpaqueTriangleHit any rayQueryHandle
183 RayQuery_CommitProceduralPrimitiveHit rayQuery_CommitProceduralPrimitiveHit any rayQueryHandle,t
184 RayQuery_CommittedStatus rayQuery_StateScalar read rayQueryHandle
185 RayQuery_CandidateType rayQuery_StateScalar read rayQueryHandle
186 RayQuery_CandidateObjectToWorld3x4 rayQuery_StateMatrix read rayQueryHandle,row,col
187 RayQuery_CandidateWorldToObject3x4 rayQuery_StateMatrix read rayQueryHandle,row,col
188 RayQuery_CommittedObjectToWorld3x4 rayQuery_StateMatrix read rayQueryHandle,row,col
189 RayQuery_CommittedWorldToObject3x4 rayQuery_StateMatrix read rayQueryHandle,row,col
190 RayQuery_CandidateProceduralPrimitiveNonOpaque rayQuery_StateScalar read rayQueryHandle
191 RayQuery_CandidateTriangleFrontFace rayQuery_StateScalar read rayQueryHandle
192 RayQuery_CommittedTriangleFrontFace rayQuery_StateScalar read rayQueryHandle
193 RayQuery_CandidateTriangleBarycentrics rayQuery_StateVector read rayQueryHandle,component
194 RayQuery_CommittedTriangleBarycentrics rayQuery_StateVector read rayQueryHandle,component
195 RayQuery_RayFlags rayQuery_StateScalar read rayQueryHandle
196 RayQuery_WorldRayOrigin rayQuery_StateVector read rayQueryHandle,component
197 RayQuery_WorldRayDirection rayQuery_StateVector read rayQueryHandle,component
198 RayQuery_RayTMin rayQuery_StateScalar read rayQueryHandle
199 RayQuery_CandidateTriangleRayT rayQuery_StateScalar read rayQueryHandle
200 RayQuery_CommittedRayT rayQuery_StateScalar read rayQueryHandle
201 RayQuery_CandidateInstanceIndex rayQuery_StateScalar read rayQueryHandle
202 RayQuery_CandidateInstanceID rayQuery_StateScalar read rayQueryHandle
203 RayQuery_CandidateGeometryIndex rayQuery_StateScalar read rayQueryHandle
204 RayQuery_CandidatePrimitiveIndex rayQuery_StateScalar read rayQueryHandle
205 RayQuery_CandidateObjectRayOrigin rayQuery_StateVector read rayQueryHandle,component
206 RayQuery_CandidateObjectRayDirection rayQuery_StateVector read rayQueryHandle,component
207 RayQuery_CommittedInstanceIndex rayQuery_StateScalar read rayQueryHandle
208 RayQuery_CommittedInstanceID rayQuery_StateScalar read rayQueryHandle
209 RayQuery_CommittedGeometryIndex rayQuery_StateScalar read rayQueryHandle
210 RayQuery_CommittedPrimitiveIndex rayQuery_StateScalar read rayQueryHandle
211 RayQuery_CommittedObjectRayOrigin rayQuery_StateVector read rayQueryHandle,component
212 RayQuery_CommittedObjectRayDirection rayQuery_StateVector read rayQueryHandle,component
213 GeometryIndex geometryIndex none
214 RayQuery_CandidateInstanceContributionToHitGroupIndex rayQuery_StateScalar read rayQueryHandle
215 RayQuery_CommittedInstanceContributionToHitGroupIndex rayQuery_StateScalar read rayQueryHandle
216 AnnotateHandle annotateHandle none res,props
217 CreateHandleFromBinding createHandleFromBinding none bind,index,nonUniformIndex
218 CreateHandleFromHeap createHandleFromHeap none index,samplerHeap,nonUniformIndex
219 Unpack4x8 unpack4x8 none unpackMode,pk
220 Pack4x8 pack4x8 none packMode,x,y,z,w
221 IsHelperLane isHelperLane read
222 QuadVote quadVote any+wave cond,op
223 TextureGatherRaw textureGatherRaw read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1
224 SampleCmpLevel sampleCmpLevel read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,lod
225 TextureStoreSample textureStoreSample any srv,coord0,coord1,coord2,value0,value1,value2,value3,mask,sampleIdx
238 AllocateNodeOutputRecords allocateNodeOutputRecords any output,numRecords,perThread
239 GetNodeRecordPtr getNodeRecordPtr none recordhandle,arrayIndex
240 IncrementOutputCount incrementOutputCount any output,count,perThread
241 OutputComplete outputComplete any output
242 GetInputRecordCount getInputRecordCount read input
243 FinishedCrossGroupSharing finishedCrossGroupSharing any input
244 BarrierByMemoryType barrierByMemoryType any MemoryTypeFlags,SemanticFlags
245 BarrierByMemoryHandle barrierByMemoryHandle any object,SemanticFlags
246 BarrierByNodeRecordHandle barrierByNodeRecordHandle any object,SemanticFlags
247 CreateNodeOutputHandle createNodeOutputHandle none MetadataIdx
248 IndexNodeHandle indexNodeHandle none NodeOutputHandle,ArrayIndex
249 AnnotateNodeHandle annotateNodeHandle none node,props
250 CreateNodeInputRecordHandle createNodeInputRecordHandle none MetadataIdx
251 AnnotateNodeRecordHandle annotateNodeRecordHandle none noderecord,props
252 NodeOutputIsValid nodeOutputIsValid read output
253 GetRemainingRecursionLevels getRemainingRecursionLevels read
254 SampleCmpGrad sampleCmpGrad read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,ddx0,ddx1,ddx2,ddy0,ddy1,ddy2,clamp
255 SampleCmpBias sampleCmpBias read srv,sampler,coord0,coord1,coord2,coord3,offset0,offset1,offset2,compareValue,bias,clamp
256 StartVertexLocation startVertexLocation none
257 StartInstanceLocation startInstanceLocation none
258 AllocateRayQuery2 allocateRayQuery2 any constRayFlags,constRayQueryFlags
262 HitObject_TraceRay hitObject_TraceRay any accelerationStructure,rayFlags,instanceInclusionMask,rayContributionToHitGroupIndex,multiplierForGeometryContributionToHitGroupIndex,missShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax,payload
263 HitObject_FromRayQuery hitObject_FromRayQuery read rayQueryHandle
264 HitObject_FromRayQueryWithAttrs hitObject_FromRayQueryWithAttrs read rayQueryHandle,HitKind,CommittedAttribs
265 HitObject_MakeMiss hitObject_MakeMiss none RayFlags,MissShaderIndex,Origin_X,Origin_Y,Origin_Z,TMin,Direction_X,Direction_Y,Direction_Z,TMax
266 HitObject_MakeNop hitObject_MakeNop none
267 HitObject_Invoke hitObject_Invoke any hitObject,payload
268 MaybeReorderThread maybeReorderThread any hitObject,coherenceHint,numCoherenceHintBitsFromLSB
269 HitObject_IsMiss hitObject_StateScalar none hitObject
270 HitObject_IsHit hitObject_StateScalar none hitObject
271 HitObject_IsNop hitObject_StateScalar none hitObject
272 HitObject_RayFlags hitObject_StateScalar none hitObject
273 HitObject_RayTMin hitObject_StateScalar none hitObject
274 HitObject_RayTCurrent hitObject_StateScalar none hitObject
275 HitObject_WorldRayOrigin hitObject_StateVector none hitObject,component
276 HitObject_WorldRayDirection hitObject_StateVector none hitObject,component
277 HitObject_ObjectRayOrigin hitObject_StateVector none hitObject,component
278 HitObject_ObjectRayDirection hitObject_StateVector none hitObject,component
279 HitObject_ObjectToWorld3x4 hitObject_StateMatrix none hitObject,row,col
280 HitObject_WorldToObject3x4 hitObject_StateMatrix none hitObject,row,col
281 HitObject_GeometryIndex hitObject_StateScalar none hitObject
282 HitObject_InstanceIndex hitObject_StateScalar none hitObject
283 HitObject_InstanceID hitObject_StateScalar none hitObject
284 HitObject_PrimitiveIndex hitObject_StateScalar none hitObject
285 HitObject_HitKind hitObject_StateScalar none hitObject
286 HitObject_ShaderTableIndex hitObject_StateScalar none hitObject
287 HitObject_SetShaderTableIndex hitObject_SetShaderTableIndex none hitObject,shaderTableIndex
288 HitObject_LoadLocalRootTableConstant hitObject_LoadLocalRootTableConstant read hitObject,offset
289 HitObject_Attributes hitObject_Attributes argmem hitObject,attributes
303 RawBufferVectorLoad rawBufferVectorLoad read buf,index,elementOffset,alignment
304 RawBufferVectorStore rawBufferVectorStore any uav,index,elementOffset,value0,alignment
309 VectorReduceAnd vectorReduce none a
310 VectorReduceOr vectorReduce none a
311 FDot dot none a,b`;
