struct Base { int first; };
uint64_t address;
vk::BufferPointer<Base, 8> pointer;

[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    vk::RawBufferLoad(address, id);                 // error: must be a constant integer
    vk::static_pointer_cast<float>(pointer);        // error: is not a base of 'Base'
    vk::reinterpret_pointer_cast<int, 16>(pointer); // error: cannot raise a pointer's alignment
    vk::reinterpret_pointer_cast<int>(address);     // error: must be a vk::BufferPointer
    printf(id);                                     // error: must be a string
}
