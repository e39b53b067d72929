// RUN: hlslc -T ps_6_1
float3 main(float3 colour : COLOUR) : SV_Target
{
    float3 sum = GetAttributeAtVertex(colour, 2); // error: an unchanged input
    return sum + EvaluateAttributeCentroid(colour * colour); // error: an unchanged input
}
