#pragma once

#include "core/files.h"
#include "core/record.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QTemporaryDir>
#include <QVariant>

#include <optional>

namespace vkdyno {

/// One thread's connection to a session file whose identity and format version have been checked.
class Database {
public:
    enum class Access { Read, Append, Edit };

    /// Append creates the file if it is missing. A file that is refused is left as it was.
    Database(Path path, Access access);

    QSqlQuery execute(const QString& sql, const QVariantList& arguments = {});
    QSqlQuery prepare(const QString& sql);
    void execute(QSqlQuery& query, const QVariantList& arguments);
    /// Moves to the next row. False at the end; throws if the file cannot be read further.
    bool next(QSqlQuery& query);

    /// Whether that number has been handed out, and its run has not been deleted.
    bool hasRun(std::int64_t run);
    void insertRecords(std::int64_t run, const std::vector<Record>& records);

    [[noreturn]] void failDamaged(const std::string& detail) const;

private:
    /// Takes the connection out of Qt's registry, also when the constructor throws.
    struct Connection {
        QString name;
        ~Connection() { QSqlDatabase::removeDatabase(name); }
    };

    Path readablePath();
    std::int64_t number(const QString& sql);
    void createIfEmpty();
    void checkFormat();
    [[noreturn]] void failWith(const QSqlError& error) const;

    Path path_;
    Access access_;
    std::optional<QTemporaryDir> recovered_;
    Connection connection_;
    QSqlDatabase database_;
};

} // namespace vkdyno
