[[vk::constant_id(0)]] const int COUNT = 2;
struct Row { float cells[COUNT]; };
groupshared Row row;
RWByteAddressBuffer data;

[numthreads(1, 1, 1)] void main()
{
    data.Store<Row>(0, row); // error: can only be indexed, not copied
}
