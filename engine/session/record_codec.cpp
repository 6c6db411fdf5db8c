#include "session/record_codec.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <cmath>

namespace vkdyno {
namespace {

QJsonObject describeFigure(const std::string& name, const std::string& unit, Origin origin) {
    return {{"name", QString::fromStdString(name)},
            {"unit", QString::fromStdString(unit)},
            {"origin", QString::fromUtf8(toString(origin))}};
}

QJsonObject encodeField(const Field& field) {
    if (const auto* figure = std::get_if<Figure>(&field.cell)) {
        QJsonObject object = describeFigure(field.name, figure->unit, figure->origin);
        object["figure"] = figure->value;
        return object;
    }
    QJsonObject object{{"name", QString::fromStdString(field.name)}};
    if (const auto* whole = std::get_if<std::int64_t>(&field.cell)) {
        object["integer"] = qint64{*whole};
    } else if (const auto* real = std::get_if<double>(&field.cell)) {
        object["real"] = *real;
    } else if (const auto* text = std::get_if<std::string>(&field.cell)) {
        object["text"] = QString::fromStdString(*text);
    }
    return object;
}

std::string textAt(const QJsonObject& object, QStringView key) {
    return object[key].toString().toStdString();
}

Cell decodeCell(const QJsonObject& object) {
    if (object.contains(u"figure")) {
        return Figure{object[u"figure"].toDouble(NAN), textAt(object, u"unit"),
                      originFromString(textAt(object, u"origin"))};
    }
    if (object.contains(u"integer")) {
        return std::int64_t{object[u"integer"].toInteger()};
    }
    if (object.contains(u"real")) {
        return object[u"real"].toDouble(NAN);
    }
    return object.contains(u"text") ? Cell(textAt(object, u"text")) : Cell();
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
        const qsizetype start = samples.size();
        samples.resize(start + std::ssize(column.values) * qsizetype{sizeof(double)});
        qToLittleEndian<double>(column.values.data(), std::ssize(column.values), samples.data() + start);
    }
    return {QJsonDocument(fields).toJson(QJsonDocument::Compact),
            QJsonDocument(series).toJson(QJsonDocument::Compact), samples};
}

bool decode(const EncodedRecord& encoded, Record& record) {
    const QJsonDocument fields = QJsonDocument::fromJson(encoded.fields);
    const QJsonDocument series = QJsonDocument::fromJson(encoded.series);
    if (!fields.isArray() || !series.isArray()) {
        return false;
    }
    for (const QJsonValue item : fields.array()) {
        const QJsonObject object = item.toObject();
        record.row.fields.push_back({textAt(object, u"name"), decodeCell(object)});
    }
    const QJsonArray columns = series.array();
    const qsizetype rowBytes = columns.size() * qsizetype{sizeof(double)};
    const qsizetype rows = rowBytes == 0 ? 0 : encoded.samples.size() / rowBytes;
    const char* next = encoded.samples.constData();
    for (const QJsonValue item : columns) {
        const QJsonObject object = item.toObject();
        Series column{textAt(object, u"name"), std::vector<double>(rows), textAt(object, u"unit"),
                      originFromString(textAt(object, u"origin"))};
        qFromLittleEndian<double>(next, rows, column.values.data());
        next += rows * sizeof(double);
        record.series.push_back(std::move(column));
    }
    return rows * rowBytes == encoded.samples.size();
}

} // namespace vkdyno
