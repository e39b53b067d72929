// RUN[semantics]: hlslc -T ps_6_0 -E semantics
// RUN[repeated]: hlslc -T ps_6_0 -E repeated
// RUN[partial]: hlslc -T ps_6_0 -E partial
// RUN[taken]: hlslc -T ps_6_0 -E taken
// RUN[blending]: hlslc -T ps_6_0 -E blending
// RUN[depths]: hlslc -T ps_6_0 -E depths
// RUN[position]: hlslc -T vs_6_0 -E position
void semantics(float bare,                      // error[semantics]: 'bare' needs a semantic
               uint vertex : SV_VertexID,       // error[semantics]: cannot be a pixel shader's input
               float4 typo : SV_Postion,        // error[semantics]: unknown system value
               uint view : SV_ViewID,           // error[semantics]: needs shader model 6.1
               int2 clip : SV_ClipDistance,     // error[semantics]: must be a float
               out float4 color : COLOR) {color = 0;} // error[semantics]: cannot be a pixel shader's output

void repeated(float a : UV, float b : UV0) {} // error[repeated]: 'UV0' is used twice

void partial([[vk::location(1)]] float a : A, float b : B) {} // error[partial]: 'b' needs a [[vk::location]]

void taken([[vk::location(0)]] float2x2 a : A,
           [[vk::location(1)]] float b : B) {} // error[taken]: location 1 of 'b' is taken

void blending([[vk::location(1), vk::index(1)]] out float4 a : SV_Target1) { a = 0; } // error[blending]: needs [[vk::location(0)]]

float3 position() : SV_Position { return 0; } // error[position]: must be a float4

float depths(out float a : SV_DepthLessEqual) : SV_Depth { return a = 0; } // error[depths]: only one depth
