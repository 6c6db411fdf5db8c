#pragma once

#include "jobs/options.h"
#include "report/report.h"

namespace vkdyno::cli {

struct ListDevices {
    bool requireGpu = false;
};

struct Init {
    WorkloadChoice choice;
};

struct Export {
    std::optional<std::int64_t> run;
};

/// What the command line asks for.
struct Request {
    std::variant<ListDevices, Init, Export, JobOptions> command;
    Path session;
    /// Empty for the command's main table.
    std::string table;
    Format format = Format::Table;
    /// Empty for standard output.
    Path output;
};

/// An exit code if help was printed and there is nothing more to do. Throws if the arguments are wrong.
std::variant<Request, int> parseArguments(int argc, const char* const* argv);

} // namespace vkdyno::cli
