#include "session/record_codec.h"
#include "support/test_main.h"

#include <cmath>

using namespace vkdyno;

class RecordCodecTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRealComesBackExactly() {
        Record written;
        // Some of these are written as more digits than any integer has.
        for (int exponent = -323; exponent <= 307; ++exponent) {
            for (const double digits : {1.0, -1.2345678901234567, 9.87654321}) {
                written.row.fields.push_back({"real", digits * std::pow(10.0, exponent)});
            }
        }
        Record read;
        QVERIFY(decode(encode(written), read));
        QVERIFY(read.row == written.row);
    }

    void keysMayComeInAnyOrderAndSomeMayBeNew() {
        Record read;
        QVERIFY(
            decode({R"( [ {"unit": "\u00b5s", "new": [1, {}], "origin": "modelled", "name": "a", "figure": 2},
                              {"real": null, "name": "b"} ] )",
                    "[]",
                    {}},
                   read));
        QVERIFY(*read.row.find("a") == Cell(Figure::modelled(2, "µs")));
        QVERIFY(std::isnan(read.row.number("b").value()));
    }

    void damageIsRefused() {
        for (const char* fields : {"", "{}", "[1]", "[] []", R"([{"name": "a")", R"([{"name": "a"}, ])",
                                   R"([{"name": 1}])", R"([{"name": "a", "integer": "1"}])",
                                   R"([{"name": "a", "real": 1.2.3}])", "[{\"name\": \"\xff\"}]"}) {
            Record read;
            QVERIFY2(!decode({fields, "[]", {}}, read), fields);
        }
    }
};

VKDYNO_TEST(RecordCodecTest)
#include "record_codec_test.moc"
