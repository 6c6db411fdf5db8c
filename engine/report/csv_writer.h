#pragma once

#include "core/run_header.h"
#include "report/report.h"

namespace vkdyno {

/// Writes RFC 4180 CSV, record by record. The rows of a run end in two more columns: `modelled` names the
/// row's figures that were not measured, and `device_note` says when the device is not a GPU.
class CsvWriter {
public:
    /// Writes the header line.
    CsvWriter(std::vector<std::string> columns, const std::optional<RunHeader>& run, TextSink out);

    void write(const Record& record);

private:
    std::vector<std::string> columns_;
    std::optional<std::string> deviceNote_;
    TextSink out_;
};

} // namespace vkdyno
