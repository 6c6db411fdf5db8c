// Direct3D numbers t, u, b and s registers apart, so all of these are binding 0 or 1.
#include "beside.hlsli"

StructuredBuffer<Pair> pairs : register(t0);
Texture2D<float> ramp : register(t1);
SamplerState smoothly : register(s0);
RWStructuredBuffer<float> results : register(u0);
RWByteAddressBuffer counter : register(u1);

cbuffer Settings : register(b0) {
    float scale;
    float2 shift;
};

[numthreads(1, 1, 1)]
void Clear(uint3 id : SV_DispatchThreadID) {
    results[id.x] = 0;
}

[numthreads(4, 1, 1)]
void Combine(uint3 id : SV_DispatchThreadID) {
    results[id.x] = pairs[id.x].second * scale + shift.y + ramp.SampleLevel(smoothly, float2(0.5, 0.5), 0);
    counter.InterlockedAdd(0, 1u);
}
