// The shaders that the page offers.
import lighting from "../../examples/demo.hlsl";
import mistakes from "./examples/mistakes.hlsl";
import reduction from "./examples/reduction.hlsl";

export const examples = [
  { name: "Lighting", args: "-T ps_6_0", source: lighting },
  { name: "Templates", args: "-T cs_6_0 -fspv-target-env=vulkan1.1", source: reduction },
  { name: "Mistakes", args: "-T ps_6_0", source: mistakes },
];
