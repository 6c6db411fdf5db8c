// The walk through a workgroup's share, for any network. The network gives Fetched and fetch() before this
// file, and the shader gives labelOf() and visit() after it. BATCH samples are loaded at a time, to keep many
// loads in flight; with PREFETCH, they are loaded while the batch before them is worked on.

#define BATCH 1
#define PREFETCH 0

float labelOf(uint index);
// The whole workgroup calls it together, so `index` may be past shareEnd().
void visit(Fetched fetched, float label, uint index);

struct Batch {
    Fetched samples[BATCH];
    float labels[BATCH];
};

Batch fetchBatch(uint first) {
    Batch batch;
    [[unroll]] for (uint place = 0; place < BATCH; ++place) {
        batch.samples[place] = fetch(first + place * gl_WorkGroupSize.x);
        batch.labels[place] = labelOf(ownSample(first + place * gl_WorkGroupSize.x));
    }
    return batch;
}

void visitEachSample() {
    const uint stride = BATCH * gl_WorkGroupSize.x;
#if PREFETCH
    Batch next = fetchBatch(shareStart());
#endif
    [[dont_unroll]] for (uint first = shareStart(); first < shareEnd(); first += stride) {
#if PREFETCH
        const Batch batch = next;
        next = fetchBatch(first + stride);
#else
        const Batch batch = fetchBatch(first);
#endif
        [[unroll]] for (uint place = 0; place < BATCH; ++place) {
            const uint index = first + place * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
            visit(batch.samples[place], batch.labels[place], index);
        }
    }
}
