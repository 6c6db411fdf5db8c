#include "app/cli/console.h"

#include <csignal>
#include <sys/ioctl.h>
#include <unistd.h>

namespace vkdyno::cli {
namespace {

/// Unlike fmt::print it does not throw: a log on a full disk is no reason to end a job.
void printMessage(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace

Console::Console(const Path& output, std::FILE* stream, bool showsProgress)
    : showsProgress_(showsProgress), stream_(stream) {
    if (!output.empty() && output != "-") {
        file_.emplace(output);
    }
}

TextSink Console::results() {
    return [this](std::string_view text) {
        if (file_) {
            file_->write(text);
            return;
        }
        clearProgress();
        if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size() || std::fflush(stream_) != 0) {
            badInput({}, "cannot write to standard output: {}", std::generic_category().message(errno));
        }
    };
}

void Console::commit() {
    if (file_) {
        file_->commit();
    }
}

bool Console::resultsOnTerminal() const {
    return !file_ && (stream_ == stderr || isatty(fileno(stream_)) != 0);
}

std::size_t Console::width() const {
    winsize size{};
    return !file_ && ioctl(fileno(stream_), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void Console::message(const std::string& line) {
    clearProgress();
    printMessage(line + "\n");
}

void Console::progress(const Progress& progress) {
    using namespace std::chrono_literals;
    const bool onTerminal = isatty(STDERR_FILENO) != 0;
    const auto now = std::chrono::steady_clock::now();
    if (!showsProgress_ || now - lastProgress_ < (onTerminal ? 100ms : 5000ms)) {
        return;
    }
    lastProgress_ = now;
    clearProgress();
    const std::string percent =
        progress.total > 0
            ? fmt::format("{:3}% ", std::min<std::int64_t>(100, 100 * progress.done / progress.total))
            : "";
    printMessage(percent + progress.text + (onTerminal ? "" : "\n"));
    progressShown_ = onTerminal;
}

void Console::clearProgress() {
    if (std::exchange(progressShown_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

std::stop_token stopOnInterrupt() {
    // Jobs poll the token and register no callback, so requesting a stop only sets an atomic flag.
    static std::stop_source source;
    struct sigaction action {};
    action.sa_handler = [](int) { source.request_stop(); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return source.get_token();
}

} // namespace vkdyno::cli
