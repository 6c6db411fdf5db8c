#include "support/test_main.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // The window keeps its preferences and its unsaved sessions in these.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}) {
        qputenv(variable, home.path().toLocal8Bit());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return vkdyno::test::runRegisteredTest(argc, argv);
}
