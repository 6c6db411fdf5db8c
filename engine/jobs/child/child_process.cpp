#include "jobs/child/child_process.h"

#include "jobs/child/child_main.h"

#include <QCoreApplication>
#include <QDataStream>
#include <QProcess>
#include <QStandardPaths>

#include <cstring>

namespace vkdyno::child {
namespace {

QString commandLineProgram() {
    const QString folder = QCoreApplication::applicationDirPath();
    QString program = QStandardPaths::findExecutable("vkdyno-cli", {folder, folder + "/../bin"});
    if (program.isEmpty()) {
        badInput(
            {},
            "shaders are isolated in vkdyno-cli, which is not in '{}'; put it there, or run them in this "
            "process (--in-process)",
            folder.toStdString());
    }
    return program;
}

/// The child times its own dispatches, so this is for what else may hang: the driver's compiler. It leaves
/// room for a dispatch after a compilation, and for making and checking the data.
double longestSilenceSeconds(const Request& request, double timeoutSeconds) {
    return 2 * timeoutSeconds + (std::holds_alternative<SearchStep>(request) ? 5 : 120);
}

std::string endingOf(const QProcess& process) {
    return process.exitStatus() == QProcess::CrashExit
               ? fmt::format("its process crashed ({})", sigdescr_np(process.exitCode())
                                                             ? sigdescr_np(process.exitCode())
                                                             : "an unknown signal")
               : fmt::format("its process ended with the code {}", process.exitCode());
}

} // namespace

ChildProcess::ChildProcess(const DeviceChoice& device, const WorkloadChoice& choice, JobSetup& setup,
                           Recorder& recorder)
    : assignment_{device, choice, setup.sourcesHash()}, setup_(setup), recorder_(recorder) {}

ChildProcess::~ChildProcess() {
    end();
}

void ChildProcess::start() {
    if (process_) {
        return;
    }
    assignment_.probed = setup_.probedDevice().probed;
    auto process = std::make_unique<QProcess>();
    process->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process->start(commandLineProgram(), {childFlag});
    if (!process->waitForStarted()) {
        badInput({}, "cannot start '{}': {}", process->program().toStdString(),
                 process->errorString().toStdString());
    }
    process_ = std::move(process);
    control_ = {};
    rules_ = nullptr;
    send(assignment_);
}

void ChildProcess::end() {
    if (process_) {
        // It holds nothing that is not recorded, and leaves at once when its input ends.
        process_->closeWriteChannel();
        if (constexpr int graceMs = 100; !process_->waitForFinished(graceMs)) {
            process_->kill();
            process_->waitForFinished();
        }
        process_.reset();
    }
}

void ChildProcess::send(const Request& request) {
    QDataStream stream(process_.get());
    stream << QByteArray::fromStdString(toBytes(request));
    process_->waitForBytesWritten(0);
}

void ChildProcess::relayControls() {
    const std::shared_ptr<const MonitorRules> rules = recorder_.liveRules();
    const Control now{recorder_.stop().stop_requested(), recorder_.isPaused(),
                      rules ? std::optional(*rules) : std::nullopt};
    if (now.stop != control_.stop || now.paused != control_.paused || rules != rules_) {
        control_ = now;
        rules_ = rules;
        send(now);
    }
}

std::optional<Answer> ChildProcess::nextAnswer() {
    QDataStream stream(process_.get());
    QByteArray bytes;
    stream.startTransaction();
    stream >> bytes;
    return stream.commitTransaction() ? std::optional(answerIn(bytes.toStdString())) : std::nullopt;
}

std::optional<Reply> ChildProcess::take(Answer answer, const std::function<void(const Round&)>& onRound) {
    if (auto* reply = std::get_if<Reply>(&answer)) {
        recorder_.end(reply->ending);
        return std::move(*reply);
    }
    if (const auto* refusal = std::get_if<Refusal>(&answer)) {
        if (refusal->kind == ErrorKind::DeviceFailed) {
            failAsLost(refusal->cause, true);
        }
        throw Error(refusal->kind, refusal->where, refusal->cause);
    }
    if (const auto* round = std::get_if<Round>(&answer); round && onRound) {
        onRound(*round);
    } else if (const auto* progress = std::get_if<Progress>(&answer)) {
        recorder_.progress(*progress);
    } else if (auto* record = std::get_if<Record>(&answer); record && record->table == tables::notes) {
        const Note note = Note::fromRow(record->row);
        recorder_.note(note.level, note.workload, note.text);
    } else if (record) {
        recorder_.add(std::move(*record));
    }
    return std::nullopt;
}

void ChildProcess::failAsLost(const std::string& cause, bool isOfDevice) {
    end();
    throw Fault(cause, isOfDevice);
}

std::optional<Reply> ChildProcess::ask(const Request& request,
                                       const std::function<void(const Round&)>& onRound) {
    constexpr int pollMs = 20;
    constexpr int afterStopMs = 700;
    if (recorder_.stop().stop_requested()) {
        return std::nullopt;
    }
    start();
    send(request);
    // Counted by polls, so that neither a pause nor a machine's sleep is taken for a hang.
    double silentMs = 0;
    const double mostSilentSeconds = longestSilenceSeconds(request, assignment_.device.timeoutSeconds);
    try {
        while (!control_.stop || silentMs < afterStopMs) {
            const bool wasStopped = control_.stop;
            relayControls();
            if (control_.stop != wasStopped || (control_.paused && !control_.stop)) {
                silentMs = 0;
            }
            if (std::optional<Answer> answer = nextAnswer()) {
                silentMs = 0;
                if (std::optional<Reply> reply = take(std::move(*answer), onRound)) {
                    return reply;
                }
            } else if (process_->state() == QProcess::NotRunning) {
                failAsLost(endingOf(*process_), false);
            } else if (silentMs > 1000 * mostSilentSeconds) {
                failAsLost(fmt::format("it gave no sign for {:g} s, so the driver's compiler probably hangs; "
                                       "if it is only slow, raise --timeout",
                                       mostSilentSeconds),
                           false);
            } else if (!process_->waitForReadyRead(pollMs)) {
                silentMs += pollMs;
            }
        }
    } catch (const Fault&) {
        if (!recorder_.stop().stop_requested()) {
            throw;
        }
    }
    end();
    return std::nullopt;
}

} // namespace vkdyno::child
