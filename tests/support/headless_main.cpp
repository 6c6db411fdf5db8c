#include "support/test_main.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return vkdyno::test::runRegisteredTest(argc, argv);
}
