#include "ui/charts/spans.h"

namespace vkdyno::ui {

void Spans::append(Range span) {
    if (!spans_.empty() && span.low <= spans_.back().high) {
        spans_.back().high = span.high;
    } else {
        spans_.push_back(span);
    }
}

std::vector<Range> Spans::reduced(Range range, int columns) const {
    std::vector<Range> kept;
    auto first = std::ranges::lower_bound(spans_, range.low, {}, &Range::high);
    const auto end = std::ranges::upper_bound(first, spans_.end(), range.high, {}, &Range::low);
    while (first != end) {
        const double low = std::max(first->low, range.low);
        first = std::ranges::upper_bound(first + 1, end, low + range.span() / columns, {}, &Range::low);
        kept.push_back({low, std::min(std::prev(first)->high, range.high)});
    }
    return kept;
}

} // namespace vkdyno::ui
