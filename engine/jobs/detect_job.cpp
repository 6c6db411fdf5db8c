#include "jobs/commands.h"
namespace vkdyno {
void runJob(const DetectOptions&, Recorder&) {}
} // namespace vkdyno
