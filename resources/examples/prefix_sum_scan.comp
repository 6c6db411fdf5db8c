#version 450
// The inclusive prefix sum of each block of `values`, and each block's total. A workgroup takes one block,
// and scans it in shared memory a workgroup's worth at a time, carrying the sum so far.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Values {
    uint values[];
};
layout(binding = 1) writeonly buffer Sums {
    uint sums[];
};
layout(binding = 2) writeonly buffer Totals {
    uint totals[];
};
layout(push_constant) uniform Blocks {
    uint blockSize;
};

const uint width = gl_WorkGroupSize.x;
shared uint running[width];

void main() {
    const uint lane = gl_LocalInvocationID.x;
    const uint end = min((gl_WorkGroupID.x + 1) * blockSize, values.length());
    uint carried = 0;
    for (uint first = gl_WorkGroupID.x * blockSize; first < end; first += width) {
        uint sum = first + lane < end ? values[first + lane] : 0;
        for (uint reach = 1; reach < width; reach *= 2) {
            running[lane] = sum;
            barrier();
            sum += lane >= reach ? running[lane - reach] : 0;
            barrier();
        }
        running[lane] = sum;
        barrier();
        if (first + lane < end) {
            sums[first + lane] = carried + sum;
        }
        carried += running[width - 1];
        barrier();
    }
    if (lane == 0) {
        totals[gl_WorkGroupID.x] = carried;
    }
}
