#pragma once

#include <QTimer>

namespace vkdyno::benchmark {

/// Milliseconds by three clocks. On a busy machine only the two CPU times say what the program costs.
struct Times {
    double wall = 0;
    /// Of the window's thread.
    double thread = 0;
    double process = 0;

    static Times now();
    Times since() const;
};

double residentMebibytes();

/// Finds the longest time for which the event loop did not serve a timer of one millisecond.
class StallMeter {
public:
    StallMeter();

    /// Each clock's own longest gap.
    Times longest();

private:
    void tick();

    QTimer timer_;
    Times last_ = Times::now();
    Times longest_;
};

} // namespace vkdyno::benchmark
