// RUN: hlslc -T vs_6_1 -fspv-extension=SPV_KHR_shader_draw_parameters
float4 main(uint view : SV_ViewID) : SV_Position // error: 'SPV_KHR_multiview', which -fspv-extension does not list
{
    return view;
}
