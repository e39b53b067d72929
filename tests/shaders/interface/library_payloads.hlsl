// Each amplification shader of a library sends its own type of payload.
// RUN: hlslc -T lib_6_5 -fspv-target-env=vulkan1.3
// CHECK-COUNT 2: OpEmitMeshTasksEXT
// CHECK-COUNT 2: OpTypePointer TaskPayloadWorkgroupEXT %Sent
struct SentIndex { uint index; };
struct SentPlace { float2 place; };
groupshared SentIndex index;
groupshared SentPlace place;

void send_place()
{
    place.place = 1;
    DispatchMesh(1, 1, 1, place);
}

[shader("amplification")] [numthreads(1, 1, 1)] void first()
{
    index.index = 1;
    DispatchMesh(1, 1, 1, index);
}

[shader("amplification")] [numthreads(1, 1, 1)] void second()
{
    send_place();
}
