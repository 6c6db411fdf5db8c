#include "ui/models/stage_times.h"

#include "core/run_header.h"
#include "ui/text.h"

namespace vkdyno::ui {

std::shared_ptr<Table> stageTimesOf(const RunLog& run, const Row& result) {
    auto stages = std::make_shared<Table>();
    for (const Record& stage : run.table(tables::stages).records()) {
        if (sameProblem(stage.row, result)) {
            stages->append(stage);
        }
    }
    return stages;
}

} // namespace vkdyno::ui
