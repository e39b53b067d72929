// Literals take their type from their context, and constant ones work in 64 bits.
// BUFFER 0: uint 1 0*16
// EXPECT 0: uint 1 255 8 5 97 10 2147483648 4294967295 1 3 4294967294 7 1 0 1 4 65
// BUFFER 1: float 0*8
// EXPECT 1: float 0 0.5 1500 0.25 8 2.5 1.5 0.5
RWStructuredBuffer<uint> whole : register(u0);
RWStructuredBuffer<float> real : register(u1);

[numthreads(1, 1, 1)] void main()
{
    bool yes = whole[0];
    whole[1] = 0xFF;
    whole[2] = 010;
    whole[3] = 0b101;
    whole[4] = 'a';
    whole[5] = '\n';
    whole[6] = 1 << 31;
    whole[7] = -1;
    whole[8] = (1 << 40) >> 40;
    whole[9] = 3.xx.y;
    whole[10] = -(yes ? 2 : 3);
    whole[11] = (yes ? 15 : 1) / 2;
    whole[12] = (uint64_t)whole[0] * 4294967296 >> 32;
    whole[13] = whole[0] > -1;
    whole[14] = (int)whole[0] > -1;
    whole[15] = 1u << 34;
    whole[16] = '\101';

    real[0] = 1 / 2;
    real[1] = 1 / 2.;
    real[2] = 1.5e3;
    real[3] = .25f.xx.y;
    real[4] = 0x1p3;
    real[5] = (yes ? 5 : 1) / 2.0;
    real[6] = yes ? 1.5 : 2;
    real[7] = 5e-1L;
}
