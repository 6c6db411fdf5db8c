#include "pipelines/pipelines.h"
#include "pipelines/recipes.h"

#include <numeric>

namespace vkdyno::test {
namespace {

Array codingStream(const Numbers& values, ScalarType type = ScalarType::Uint16) {
    return arrayOf(values, {values.size()}, type);
}

Numbers firstRecordOf(const Array& events) {
    const std::span<const std::uint32_t> record = events.as<std::uint32_t>().first(4);
    return {record.begin(), record.end()};
}

/// Words of every type. The high time first comes at `firstHigh`, and then in one word of `highRarity`:
/// repeated, or a step away, or falling by just more or less than a wrap.
Numbers randomEvt3Stream(std::uint32_t seed, std::size_t length, std::size_t firstHigh,
                         std::uint32_t highRarity) {
    constexpr std::array<std::uint32_t, 7> steps{0, 0, 1, 4095, 2047, 2048, 2049};
    Draws draws(seed);
    std::uint32_t high = draws.below(4096);
    Numbers words;
    while (words.size() < length) {
        if (words.size() == firstHigh || (words.size() > firstHigh && draws.below(highRarity) == 0)) {
            high = (high + steps.at(draws.below(steps.size()))) % 4096;
            words.push_back(0x8000 | high);
        } else if (const std::uint32_t word = draws.below(0x10000); word >> 12 != 8) {
            words.push_back(word);
        }
    }
    return words;
}

/// Runs of random values, of up to `longest` each.
Array randomRuns(std::size_t length, std::uint32_t longest) {
    Draws draws(longest);
    Numbers values;
    while (values.size() < length) {
        const double value = draws.below(3) * 0x7FFFFFFFU;
        values.resize(std::min(length, values.size() + 1 + draws.below(longest)), value);
    }
    return codingStream(values, ScalarType::Uint32);
}

/// Pixel events, up to 300 us apart, each at one of the coordinates along x and along y.
Numbers evt3EventsAmong(const std::vector<std::uint32_t>& coordinates) {
    Draws draws(6);
    const auto drawCoordinate = [&] {
        return coordinates.at(draws.below(static_cast<std::uint32_t>(coordinates.size())));
    };
    Numbers words;
    for (std::uint32_t timeUs = 0; timeUs < 300000; timeUs += draws.below(300)) {
        words.push_back(0x8000 | timeUs >> 12);
        words.push_back(0x6000 | (timeUs & 0xFFF));
        words.push_back(drawCoordinate());
        words.push_back(0x2000 | drawCoordinate());
    }
    return words;
}

} // namespace

class CodingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rleGivesTheKnownSizes() {
        const BothSides both = runBothSides("rle");
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            QCOMPARE(side->at("payload").size(), 13478U);
            QCOMPARE(side->at("offsets").size(), 257U);
            QCOMPARE(side->at("offsets").as<std::uint32_t>().back(), 13478U);
            QVERIFY(side->at("result") == side->at("input"));
        }
    }

    void rleDoublesAnInputWithoutRepeats() {
        Numbers values(1001);
        std::iota(values.begin(), values.end(), 0);
        const BothSides both =
            runBothSides("rle", 1, {}, {{"input", codingStream(values, ScalarType::Uint32)}});
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NUMBERS(numbersOf(side->at("offsets")), 0, 512, 1024, 1536, 2002);
        }
    }

    void rleEndsARunWithItsTile() {
        const BothSides both =
            runBothSides("rle", 1, {}, {{"input", codingStream(Numbers(515, 7), ScalarType::Uint32)}});
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NUMBERS(numbersOf(side->at("payload")), 7, 256, 7, 256, 7, 3);
        }
    }

    void rleTakesRunsOfAnyLength() {
        for (const auto& [length, longest] :
             {std::pair(1U, 1U), {1024U, 2U}, {5002U, 6U}, {7935U, 40U}, {9000U, 700U}}) {
            COMPARE_TEXT(runBothSides("rle", 1, {}, {{"input", randomRuns(length, longest)}}).verdict,
                         "verified");
        }
    }

    void evt3GivesTheKnownRecordsAndState() {
        const BothSides both = runBothSides("evt3");
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            QCOMPARE(side->at("events").shape, (Shape{223772, 4}));
            COMPARE_NUMBERS(firstRecordOf(side->at("events")), 687, 7653, 16765410, 0);
            COMPARE_NUMBERS(numbersOf(side->at("state")), 1, 1, 3852, 0, 714, 1, 1087, 1);
        }
    }

    void evt3DecodesAStreamWrittenByHand() {
        const Array words = codingStream(
            {0x8FFF, 0x6005, 0x0007, 0x2803, 0x3010, 0x4801, 0x4000, 0x5081, 0x8000, 0x6002, 0xA301});
        const BothSides both = runBothSides("evt3", 1, {}, {{"words", words}});
        COMPARE_TEXT(both.verdict, "verified");
        constexpr double time = 16773125;
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NUMBERS(numbersOf(side->at("events")), 3, 2048 + 7, time, 0, 16, 7, time, 0, 27, 7, time,
                            0, 40, 7, time, 0, 47, 7, time, 0, 3, 0x1p31 + 1, 16777218, 0);
        }
    }

    void evt3GivesTheSameRecordsInBatches() {
        const BothSides whole = runBothSides("evt3");
        const Numbers words = numbersOf(whole.cpu.at("words"));
        Array state = whole.cpu.at("initialState");
        Numbers records;
        auto start = words.begin();
        for (const auto end : {words.begin() + 6, words.begin() + 51, words.begin() + 30001, words.end()}) {
            const BothSides batch = runBothSides(
                "evt3", 1, {}, {{"words", codingStream(Numbers(start, end))}, {"initialState", state}});
            COMPARE_TEXT(batch.verdict, "verified");
            std::ranges::copy(numbersOf(batch.gpu.at("events")), std::back_inserter(records));
            state = batch.gpu.at("state");
            start = end;
        }
        COMPARE_NEAR(records, numbersOf(whole.cpu.at("events")), 0);
        COMPARE_NEAR(numbersOf(state), numbersOf(whole.cpu.at("state")), 0);
    }

    void evt3DecodesRandomStreams() {
        for (const Numbers& words :
             {randomEvt3Stream(1, 129, 5, 16), randomEvt3Stream(2, 40001, 300, 3),
              randomEvt3Stream(3, 70003, 20000, 400), randomEvt3Stream(4, 1100001, 8192, 20000)}) {
            COMPARE_TEXT(runBothSides("evt3", 1, {}, {{"words", codingStream(words)}}).verdict, "verified");
        }
    }

    void evt3DecodesFullAndEmptyVectors() {
        Numbers words{0x8001};
        words.resize(1500, 0x4FFF);
        words.resize(3000, 0x4000);
        words.resize(3007, 0x5FFF);
        COMPARE_TEXT(runBothSides("evt3", 1, {}, {{"words", codingStream(words)}}).verdict, "verified");
        // Every lane has a span, so the list of words is filled several times.
        COMPARE_TEXT(runBothSides("evt3", 1, {"emit.SPREAD=1"}, {{"words", codingStream(words)}}).verdict,
                     "verified");
    }

    void evt3SaysWhatIsWrongWithItsInputs() {
        const auto errorWith = [](const std::string& name, const Array& array) {
            return errorOf([&] { runBothSides("evt3", 1, {}, {{name, array}}); });
        };
        VERIFY_CONTAINS(errorWith("words", codingStream({0x2001, 0x8000, 0x4000})), "no records");
        VERIFY_CONTAINS(errorWith("words", codingStream({0x8000, 0x2001}, ScalarType::Int32)),
                        "must hold uint16");
        VERIFY_CONTAINS(
            errorWith("initialState", codingStream({1, 0, 4096, 0, 0, 0, 0, 0}, ScalarType::Uint32)),
            "not a decoder's state");
    }

    void flowFindsTheSpeedOfTheEdge() {
        const BothSides both = runBothSides("evt3-flow");
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            QCOMPARE(side->at("events").shape, (Shape{610, 4}));
            COMPARE_NUMBERS(firstRecordOf(side->at("events")), 0, 2049, 50, 0);
            int valid = 0;
            for (const auto& [alongX, alongY, neighbours, isValid] :
                 side->at("flow").as<std::array<float, 4>>()) {
                valid += isValid == 1 ? 1 : 0;
                COMPARE_NEAR((Numbers{alongX, alongY}), (Numbers{8000.0 * isValid, 4000.0 * isValid}), 0.1);
            }
            QCOMPARE(valid, 564);
        }
    }

    void flowAgreesOnScatteredEvents() {
        Draws draws(5);
        Numbers words;
        for (std::uint32_t event = 0; event < 3000; ++event) {
            // The high time wraps early on, just as the whole time passes 32 bits.
            words.push_back(0x8000 | (4090 + event / 20) % 4096);
            words.push_back(0x6000 | draws.below(4096));
            words.push_back(draws.below(5) | (event % 7 == 0 ? 0x800 : 0));
            words.push_back((event % 11 == 0 ? 0xA000 : 0x2000) | draws.below(5) |
                            (event % 5 == 0 ? 0x800 : 0));
        }
        const BothSides both =
            runBothSides("evt3-flow", 1, {},
                         {{"words", codingStream(words)},
                          {"initialState", codingStream({1, 255, 4090, 0, 0, 0, 0, 0}, ScalarType::Uint32)}});
        COMPARE_TEXT(both.verdict, "verified");
        QVERIFY(std::ranges::count(both.gpu.at("flow").as<float>(), 1.0F) > 1000);
    }

    void flowTellsDistantEventsApart() {
        using Coordinates = std::vector<std::uint32_t>;
        // All in one place, then at the radius, then 16 pixels apart, and then at both edges of the sensor.
        for (const Coordinates& coordinates : {Coordinates{7, 7, 7, 7, 7, 7, 7, 9},
                                               {0, 0, 0, 0, 0, 2, 3},
                                               {14, 15, 17, 18, 30, 31, 33},
                                               {0, 1, 2, 2045, 2046, 2047}}) {
            const BothSides both =
                runBothSides("evt3-flow", 1, {}, {{"words", codingStream(evt3EventsAmong(coordinates))}});
            COMPARE_TEXT(both.verdict, "verified");
            QVERIFY(std::ranges::count(both.gpu.at("flow").as<float>(), 1.0F) > 100);
        }
    }

    void flowFollowsVectorsBeyondTheSensor() {
        Draws draws(7);
        Numbers words{0x8000};
        for (std::uint32_t line = 0; line < 300; ++line) {
            words.insert(words.end(), {0x6000 + 13.0 * line, 1.0 * (line % 3), 0x3000 + 2042});
            words.push_back(0x4000 | draws.below(4096));
        }
        const BothSides both = runBothSides("evt3-flow", 1, {}, {{"words", codingStream(words)}});
        COMPARE_TEXT(both.verdict, "verified");
        QVERIFY(std::ranges::count(both.gpu.at("flow").as<float>(), 1.0F) > 100);
    }

    void otherConfigurationsAreRight() {
        for (const Strings& rle : {Strings{"generatedValues=600001", "tilesPerChunk=2048",
                                           "count.local_size=128", "encode.local_size=64", "count.TILES=8"},
                                   Strings{"generatedValues=70003", "count.local_size=64",
                                           "encode.local_size=128", "encode.TILES=2"}}) {
            COMPARE_TEXT(runBothSides("rle", 1, rle).verdict, "verified");
        }
        const Strings evt3{"generatedWords=140001", "summarise.local_size=32", "emit.local_size=128",
                           "emit.SPREAD=1", "scan_blocks.local_size=128"};
        COMPARE_TEXT(runBothSides("evt3", 1, evt3).verdict, "verified");
        const Strings flow{"sweeps=30",          "summarise.local_size=256",
                           "emit.local_size=32", "flow.local_size=64",
                           "flow.EVENTS=2",      "emit.SPREAD=2"};
        COMPARE_TEXT(runBothSides("evt3-flow", 1, flow).verdict, "verified");
    }
};

VKDYNO_TEST(CodingTest)

} // namespace vkdyno::test

#include "coding_test.moc"
