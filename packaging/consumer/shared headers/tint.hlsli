static const float4 tint = float4(1, 0.5, 0.25, 1);
