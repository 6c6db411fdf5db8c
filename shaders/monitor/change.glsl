// Finds a step among the ring's times. Shifts and noise are in log time.

const uint leastSide = 28;
const float leastZ = 4.5;
// Noise alone reaches that a few times in a million samples, which a short kernel gives in seconds. So a long
// stream needs a z that is a hundred times rarer.
const uint longStream = 10000;
const float leastZWhenLong = 5.25;
// Equal times hide the noise, so the test against it says nothing, and the ranks must say more.
const float leastZWhenTied = 5.5;
// Two sides that do not overlap at all reach only 6.4 to 6.9.
const float reachableZ = 6.0;
const float leastShift = 0.015;
const float noiseMultiple = 3.0;
// A step makes at least half of its shift between this many times on either side. A steady drift makes a
// third.
const uint nearSplit = 9;

const uint jumpRun = 8;
const uint leastBeforeJump = 8;
const float leastJump = 0.35;
const float jumpRangeMultiple = 10.0;

struct Change {
    // The position of the first time after it; 0 if there is no change.
    uint split;
    float before;
    float after;
};
const Change noChange = Change(0, 1, 1);

// Interference only ever adds time, so the fast side of the median is the steadier measure.
float noiseOf(Quantiles level) {
    return log(level.median / level.low);
}

// A step so large that a few samples prove it.
Change findJump(Quantiles ring) {
    const float least = leastJump / rules.sensitivity;
    // The earlier times' median lies between the ring's quartiles, so this rules most samples out for
    // nothing.
    const float reach = log(max(timeAgo(0) / ring.low, ring.high / timeAgo(0)));
    if (kept < leastBeforeJump + jumpRun || reach <= least) {
        return noChange;
    }
    const uint split = kept - jumpRun;
    const Quantiles before = quantilesOf(0, split, deciles);
    const Quantiles after = quantilesOf(split, kept, deciles);
    // The outer deciles of so few times are the fastest and the slowest.
    const float gap = log(max(after.low / before.median, before.median / after.high));
    const float range = log(before.high / before.low);
    return gap > max(least, jumpRangeMultiple * range / rules.sensitivity)
               ? Change(split, before.median, after.median)
               : noChange;
}

// The split with the largest rank-sum z; the earliest of equals.
uint bestSplit(out float z) {
    uint best = 0;
    uint bestSquare = 0;
    uint bestPairs = 1;
    int excess = 0;
    for (uint split = 1; split < kept; ++split) {
        // Twice the distance of the mid-rank from the mean rank.
        const uvec3 rank = rankAt(split - 1);
        excess += int(rank.x + rank.y) - int(kept);
        // In whole numbers, which stay under 2^31, so that every device chooses alike.
        const uint square = uint(excess * excess);
        const uint pairs = split * (kept - split);
        if (square * bestPairs > bestSquare * pairs) {
            best = split;
            bestSquare = square;
            bestPairs = pairs;
        }
    }
    z = sqrt(3.0 * float(bestSquare) / float(bestPairs * (kept + 1)));
    return best;
}

float zNeeded(float usual) {
    return min(usual / sqrt(rules.sensitivity), reachableZ);
}

Change findStep(uint count) {
    if (kept < 2 * leastSide) {
        return noChange;
    }
    float z;
    const uint split = bestSplit(z);
    if (z < zNeeded(count > longStream ? leastZWhenLong : leastZ) || min(split, kept - split) < leastSide) {
        return noChange;
    }
    const Quantiles before = quantilesOf(0, split, quartiles);
    const Quantiles after = quantilesOf(split, kept, quartiles);
    const bool isTied = before.low == before.median || after.low == after.median;
    const float noise = (noiseOf(before) + noiseOf(after)) / 2;
    const float least = max(leastShift, noiseMultiple * noise) / rules.sensitivity;
    const vec2 shifts = log(vec2(after.median / before.median, after.low / before.low));
    const bool hasMoved = min(shifts.x, shifts.y) >= least || max(shifts.x, shifts.y) <= -least;
    if (!hasMoved || (isTied && z < zNeeded(leastZWhenTied))) {
        return noChange;
    }
    const float nearShift = log(quantilesOf(split, split + nearSplit, quartiles).median /
                                quantilesOf(split - nearSplit, split, quartiles).median);
    return nearShift / shifts.x > 0.5 ? Change(split, before.median, after.median) : noChange;
}

// `count` is how many times the stream has had.
Change findChange(Quantiles ring, uint count) {
    const Change jump = findJump(ring);
    return jump.split > 0 ? jump : findStep(count);
}
