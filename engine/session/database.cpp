#include "session/database.h"

#include "session/record_codec.h"

#include <QFileInfo>
#include <QSqlError>
#include <QUuid>

namespace vkdyno {
namespace {

constexpr std::int64_t applicationId = 0x766b6479; // "vkdy"
constexpr std::int64_t formatVersion = 1;

constexpr int sqliteReadOnly = 8;
constexpr int sqliteCorrupt = 11;
constexpr int sqliteNotADatabase = 26;

constexpr const char* schema[] = {
    "CREATE TABLE runs (number INTEGER PRIMARY KEY AUTOINCREMENT)",
    ("CREATE TABLE records (id INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER NOT NULL, kind TEXT NOT NULL, "
     "round INTEGER NOT NULL, fields TEXT NOT NULL, series TEXT NOT NULL, samples BLOB)"),
    "CREATE INDEX records_by_run ON records (run)",
};

} // namespace

Database::Database(Path path, Access access)
    : path_(std::move(path)), access_(access), connection_{QUuid::createUuid().toString()},
      database_(QSqlDatabase::addDatabase("QSQLITE", connection_.name)) {
    if (access != Access::Append && !isFile(path_)) {
        badInput({}, "cannot read the session '{}': there is no such file", path_.string());
    }
    const Path opened = access == Access::Read ? readablePath() : path_;
    database_.setDatabaseName(QFileInfo(opened).absoluteFilePath());
    database_.setConnectOptions("QSQLITE_BUSY_TIMEOUT=10000");
    if (!database_.open()) {
        failWith(database_.lastError());
    }
    if (access == Access::Append) {
        createIfEmpty();
    }
    checkFormat();
}

/// SQLite has to write to undo the journal that a killed process left, so a read-only pair is read as a copy.
Path Database::readablePath() {
    const QFileInfo file(path_);
    const Path journal = path_.string() + "-journal";
    if (!isFile(journal) || (file.isWritable() && QFileInfo(file.absolutePath()).isWritable())) {
        return path_;
    }
    const Path folder = recovered_.emplace().path().toStdString();
    for (const Path& original : {path_, journal}) {
        std::filesystem::copy_file(original, folder / original.filename());
        std::filesystem::permissions(folder / original.filename(), std::filesystem::perms::owner_all);
    }
    return folder / path_.filename();
}

void Database::createIfEmpty() {
    execute("BEGIN IMMEDIATE");
    if (number("SELECT count(*) FROM sqlite_schema") == 0 && number("PRAGMA application_id") == 0) {
        execute(QString("PRAGMA application_id = %1").arg(applicationId));
        execute(QString("PRAGMA user_version = %1").arg(formatVersion));
        for (const char* statement : schema) {
            execute(statement);
        }
    }
    execute("COMMIT");
}

void Database::checkFormat() {
    if (number("PRAGMA application_id") != applicationId) {
        badInput({path_}, "this is not a vkdyno session");
    }
    if (const std::int64_t version = number("PRAGMA user_version"); version > formatVersion) {
        badInput({path_}, "this session has format {}, and this vkdyno reads up to {}; use a newer vkdyno",
                 version, formatVersion);
    }
}

QSqlQuery Database::prepare(const QString& sql) {
    QSqlQuery query(database_);
    query.setForwardOnly(true);
    if (!query.prepare(sql)) {
        failWith(query.lastError());
    }
    return query;
}

void Database::execute(QSqlQuery& query, const QVariantList& arguments) {
    for (int index = 0; index < arguments.size(); ++index) {
        query.bindValue(index, arguments[index]);
    }
    if (!query.exec()) {
        failWith(query.lastError());
    }
}

QSqlQuery Database::execute(const QString& sql, const QVariantList& arguments) {
    QSqlQuery query = prepare(sql);
    execute(query, arguments);
    return query;
}

bool Database::next(QSqlQuery& query) {
    const bool found = query.next();
    if (query.lastError().isValid()) {
        failWith(query.lastError());
    }
    return found;
}

bool Database::hasRun(std::int64_t run) {
    QSqlQuery query = execute("SELECT 1 FROM runs WHERE number = ?", {qint64{run}});
    return next(query);
}

void Database::insertRecords(std::int64_t run, const std::vector<Record>& records) {
    QSqlQuery insert =
        prepare("INSERT INTO records (run, kind, round, fields, series, samples) VALUES (?, ?, ?, ?, ?, ?)");
    for (const Record& record : records) {
        const EncodedRecord encoded = encode(record);
        execute(insert,
                {qint64{run}, QString::fromStdString(record.table), qint64{record.round},
                 QString::fromUtf8(encoded.fields), QString::fromUtf8(encoded.series), encoded.samples});
    }
}

std::int64_t Database::number(const QString& sql) {
    QSqlQuery query = execute(sql);
    return next(query) ? query.value(0).toLongLong() : 0;
}

void Database::failDamaged(const std::string& detail) const {
    badInput({path_}, "this session is cut short or damaged ({})", detail);
}

void Database::failWith(const QSqlError& error) const {
    const std::string detail = error.databaseText().toStdString();
    const int code = error.nativeErrorCode().toInt() & 0xff;
    if (code == sqliteNotADatabase) {
        badInput({path_}, "this is not a vkdyno session");
    }
    if (code == sqliteCorrupt) {
        failDamaged(detail);
    }
    if (code == sqliteReadOnly && access_ != Access::Read) {
        badInput({path_}, "cannot write the session: it or its folder is read-only; work in a copy of it");
    }
    badInput({path_}, "cannot {} the session: {}", access_ == Access::Read ? "read" : "write", detail);
}

} // namespace vkdyno
