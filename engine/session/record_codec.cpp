#include "session/record_codec.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringDecoder>
#include <QtEndian>
#include <simdjson.h>

#include <cmath>

namespace vkdyno {
namespace {

/// Unlike QString::fromStdString, it keeps a leading U+FEFF.
QString storedText(const std::string& text) {
    using Flag = QStringDecoder::Flag;
    QStringDecoder decoder(QStringDecoder::Utf8,
                           QStringDecoder::Flags(Flag::Stateless) | Flag::ConvertInitialBom);
    return decoder.decode(QByteArrayView(text.data(), std::ssize(text)));
}

/// JSON has only null for what is not finite.
void setReal(QJsonObject& object, const char* key, double value) {
    object[key] = value;
    if (std::isinf(value)) {
        object["infinity"] = value > 0 ? 1 : -1;
    }
}

QJsonObject describeFigure(const std::string& name, const std::string& unit, Origin origin) {
    return {{"name", storedText(name)},
            {"unit", storedText(unit)},
            {"origin", QString::fromUtf8(toString(origin))}};
}

QJsonObject encodeField(const Field& field) {
    if (const auto* figure = std::get_if<Figure>(&field.cell)) {
        QJsonObject object = describeFigure(field.name, figure->unit, figure->origin);
        setReal(object, "figure", figure->value);
        return object;
    }
    QJsonObject object{{"name", storedText(field.name)}};
    if (const auto* whole = std::get_if<std::int64_t>(&field.cell)) {
        object["integer"] = qint64{*whole};
    } else if (const auto* real = std::get_if<double>(&field.cell)) {
        setReal(object, "real", *real);
    } else if (const auto* text = std::get_if<std::string>(&field.cell)) {
        object["text"] = storedText(*text);
    }
    return object;
}

double realOf(simdjson::ondemand::value value) {
    return value.type() == simdjson::ondemand::json_type::null ? NAN : value.get_double().value();
}

/// Reads a field or the description of a series, whose keys may come in any order. `figure` gets the unit
/// and the origin in either case.
void decodeItem(simdjson::ondemand::object object, Field& field, Figure& figure) {
    bool isFigure = false;
    std::optional<double> infinity;
    for (simdjson::ondemand::field member : object) {
        const simdjson::ondemand::raw_json_string key = member.key();
        simdjson::ondemand::value& value = member.value();
        if (key == "name") {
            field.name = value.get_string().value();
        } else if (key == "text") {
            field.cell.emplace<std::string>(value.get_string().value());
        } else if (key == "integer") {
            field.cell = value.get_int64().value();
        } else if (key == "figure") {
            figure.value = realOf(value);
            isFigure = true;
        } else if (key == "unit") {
            figure.unit = value.get_string().value();
        } else if (key == "origin") {
            figure.origin = originFromString(value.get_string().value());
        } else if (key == "real") {
            field.cell = realOf(value);
        } else if (key == "infinity") {
            infinity = realOf(value) * INFINITY;
        }
    }
    if (isFigure) {
        figure.value = infinity.value_or(figure.value);
        field.cell = figure;
    } else if (infinity) {
        field.cell = *infinity;
    }
}

/// Calls `take` with each item of the array, and the length of the array. Qt's parser took most of the time
/// that opening a long search did.
template <typename Take>
void decodeItems(const QByteArray& json, Take take) {
    thread_local simdjson::ondemand::parser parser;
    const simdjson::padded_string padded(json.constData(), json.size());
    simdjson::ondemand::document document = parser.iterate(padded);
    const std::size_t count = document.count_elements();
    for (simdjson::ondemand::object object : document.get_array()) {
        Field field;
        Figure figure;
        decodeItem(object, field, figure);
        take(std::move(field), std::move(figure), count);
    }
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
        throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    }
}

} // namespace

EncodedRecord encode(const Record& record) {
    QJsonArray fields;
    for (const Field& field : record.row.fields) {
        fields.append(encodeField(field));
    }
    QJsonArray series;
    QByteArray samples;
    for (const Series& column : record.series) {
        series.append(describeFigure(column.name, column.unit, column.origin));
        if (column.values.empty()) {
            continue;
        }
        const qsizetype start = samples.size();
        samples.resize(start + std::ssize(column.values) * qsizetype{sizeof(double)});
        qToLittleEndian<double>(column.values.data(), std::ssize(column.values), samples.data() + start);
    }
    return {QJsonDocument(fields).toJson(QJsonDocument::Compact),
            QJsonDocument(series).toJson(QJsonDocument::Compact), samples};
}

bool decode(const EncodedRecord& encoded, Record& record) {
    try {
        decodeItems(encoded.fields, [&](Field&& field, Figure&& /*figure*/, std::size_t count) {
            record.row.fields.reserve(count);
            record.row.fields.push_back(std::move(field));
        });
        decodeItems(encoded.series, [&](Field&& field, Figure&& figure, std::size_t count) {
            record.series.reserve(count);
            record.series.push_back({std::move(field.name), {}, std::move(figure.unit), figure.origin});
        });
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
    const qsizetype rowBytes = std::ssize(record.series) * qsizetype{sizeof(double)};
    const qsizetype rows = rowBytes == 0 ? 0 : encoded.samples.size() / rowBytes;
    const char* next = encoded.samples.constData();
    for (Series& column : record.series) {
        if (rows == 0) {
            break;
        }
        column.values.resize(rows);
        qFromLittleEndian<double>(next, rows, column.values.data());
        next += rows * sizeof(double);
    }
    return rows * rowBytes == encoded.samples.size();
}

} // namespace vkdyno
