// RUN[threads]: hlslc -T cs_6_0 -E threads
// RUN[hull]: hlslc -T hs_6_0 -E hull
// RUN[geometry]: hlslc -T gs_6_0 -E geometry
// RUN[mesh]: hlslc -T ms_6_5 -E mesh -fspv-target-env=vulkan1.3
// RUN[rays]: hlslc -T lib_6_3 -fspv-target-env=vulkan1.2
struct Vertex { float4 position : SV_Position; };

void threads() {} // error[threads]: needs the attribute [numthreads]

[domain("tri"), outputtopology("triangle_cw"), outputcontrolpoints(3)]
[partitioning("pow2")] // error[hull]: Vulkan has no "pow2"
[patchconstantfunc("absent")] // error[hull]: 'absent' is not defined
Vertex hull(InputPatch<Vertex, 3> patch) { return patch[0]; }

[maxvertexcount(1)]
void geometry(triangle Vertex corners[2], // error[geometry]: must be an array of 3 vertices
              inout PointStream<Vertex> points) {}

[numthreads(1, 1, 1), outputtopology("line")]
void mesh(in vertices Vertex corners[2], // error[mesh]: must be an 'out' parameter
          out indices uint3 edges[1]) { edges[0] = 0; } // error[mesh]: must be an array of uint2

[shader("miss")] void lost() {} // error[rays]: take one inout struct
