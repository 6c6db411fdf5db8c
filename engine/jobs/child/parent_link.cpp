#include "jobs/child/parent_link.h"

#include <QDataStream>

#include <csignal>
#include <thread>
#include <unistd.h>

namespace vkdyno::child {

ParentLink::ParentLink() {
    // Ctrl-C reaches the whole process group, and it is for the parent to say when to stop.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    // Drivers, layers and plug-ins may print.
    output_.open(dup(STDOUT_FILENO), QIODevice::WriteOnly | QIODevice::Unbuffered);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::thread([this] { listen(); }).detach();
}

void ParentLink::listen() {
    QFile input;
    input.open(STDIN_FILENO, QIODevice::ReadOnly | QIODevice::Unbuffered);
    QDataStream stream(&input);
    for (QByteArray bytes; (stream >> bytes).status() == QDataStream::Ok;) {
        Request request = requestIn(bytes.toStdString());
        if (const auto* control = std::get_if<Control>(&request)) {
            mailbox_.paused = control->paused;
            mailbox_.rules = control->rules ? std::make_shared<const MonitorRules>(*control->rules) : nullptr;
            if (control->stop) {
                stop_.request_stop();
            }
        } else {
            const std::scoped_lock lock(mutex_);
            requests_.push_back(std::move(request));
            arrived_.notify_one();
        }
    }
    std::_Exit(0);
}

Request ParentLink::next() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [this] { return !requests_.empty(); });
    Request request = std::move(requests_.front());
    requests_.pop_front();
    return request;
}

void ParentLink::send(const Answer& answer) {
    QDataStream stream(&output_);
    stream << QByteArray::fromStdString(toBytes(answer));
}

} // namespace vkdyno::child
