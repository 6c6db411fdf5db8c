#pragma once

#include "data/files.h"
#include "records/progress.h"
#include "report/report.h"

#include <chrono>
#include <stop_token>

namespace vkdyno::cli {

/// Results go to a file or to standard output; progress and warnings go to standard error.
class Console {
public:
    /// Opens the file at once, so that a bad path is known before any work is done. Without one, the results
    /// go to `stream`.
    explicit Console(const Path& output, std::FILE* stream = stdout, bool showsProgress = true);
    ~Console() { clearProgress(); }

    TextSink results();
    /// Puts the output file in place.
    void commit();
    /// From now on, the results go to the stream.
    void dropFile() { file_.reset(); }
    /// Whether a person sees the results and the messages together.
    bool resultsOnTerminal() const;
    /// Of the terminal that the results go to; 0 if they go elsewhere.
    std::size_t width() const;

    void message(const std::string& line);
    /// One line that is overwritten on a terminal; elsewhere, a line every few seconds.
    void progress(const Progress& progress);

private:
    void clearProgress();

    std::optional<OutputFile> file_;
    bool showsProgress_;
    std::FILE* stream_;
    bool progressShown_ = false;
    std::chrono::steady_clock::time_point lastProgress_ = std::chrono::steady_clock::now();
};

/// Is set by the first SIGINT or SIGTERM. A second one ends the process at once.
std::stop_token stopOnInterrupt();

} // namespace vkdyno::cli
