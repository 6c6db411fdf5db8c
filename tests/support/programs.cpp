#include "support/programs.h"

namespace vkdyno::test {

std::unique_ptr<QProcess> startProgram(const QString& program, const Strings& arguments, const Path& folder,
                                       const Strings& environment) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    const QString built = Path(VKDYNO_CLI).parent_path().c_str();
    variables.insert("PATH", built + ":" + built + "/../examples:" + variables.value("PATH"));
    for (const std::string& item : environment) {
        variables.insert(QString::fromStdString(item).section('=', 0, 0),
                         QString::fromStdString(item).section('=', 1));
    }
    QStringList list;
    std::ranges::transform(arguments, std::back_inserter(list), QString::fromStdString);
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(variables);
    process->setWorkingDirectory(folder.c_str());
    process->start(program, list);
    return process;
}

Finished finish(QProcess& process) {
    const bool ended = process.waitForFinished(200'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Finished onceProbed(const std::function<Finished()>& job) {
    Finished last = job();
    for (int tries = 0; tries < 5 && last.err.find("not both be measured") != std::string::npos; ++tries) {
        last = job();
    }
    return last;
}

} // namespace vkdyno::test
