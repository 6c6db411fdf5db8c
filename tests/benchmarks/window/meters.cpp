#include "meters.h"

#include <ctime>
#include <fstream>
#include <unistd.h>

namespace vkdyno::benchmark {
namespace {

double millisecondsOf(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

} // namespace

Times Times::now() {
    return {millisecondsOf(CLOCK_MONOTONIC), millisecondsOf(CLOCK_THREAD_CPUTIME_ID),
            millisecondsOf(CLOCK_PROCESS_CPUTIME_ID)};
}

Times Times::since() const {
    const Times end = now();
    return {end.wall - wall, end.thread - thread, end.process - process};
}

double residentMebibytes() {
    double mappedPages = 0;
    double residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

StallMeter::StallMeter() {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout([this] { tick(); });
    timer_.start(1);
}

Times StallMeter::longest() {
    tick();
    return longest_;
}

void StallMeter::tick() {
    const Times gap = std::exchange(last_, Times::now()).since();
    longest_ = {std::max(longest_.wall, gap.wall), std::max(longest_.thread, gap.thread),
                std::max(longest_.process, gap.process)};
}

} // namespace vkdyno::benchmark
