#pragma once

#include "tune/recording.h"

class QString;

namespace vkdyno {

/// Reads a Kernel Tuner cache or T4 results.
void readRecordedJson(QString text, Recording& recording);

} // namespace vkdyno
