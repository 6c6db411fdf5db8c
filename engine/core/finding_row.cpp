#include "core/finding_row.h"

namespace vkdyno {

Finding findingOf(const Row& row) {
    for (const Status status : {Status::Verified, Status::Unchecked, Status::Wrong, Status::Skipped}) {
        if (toString(status) == row.text("status")) {
            return {status, row.text("reason")};
        }
    }
    return {Status::Failed, row.text("reason")};
}

} // namespace vkdyno
