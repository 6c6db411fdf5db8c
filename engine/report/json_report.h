#pragma once

#include "report/report.h"

class QJsonValue;

namespace vkdyno {

/// Null for an empty cell or an unavailable figure.
QJsonValue jsonValue(const Cell& cell);

/// One object: `rows`, and for a run its `run`, `options`, `label` and `notes`. `run` may be null.
void writeJson(const RunLog* run, const Table& table, const TextSink& out);

} // namespace vkdyno
