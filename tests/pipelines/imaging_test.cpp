#include "check/twin_check.h"
#include "pipelines/pipelines.h"
#include "setup/setup.h"

namespace vkdyno::test {

class ImagingTest : public QObject {
    Q_OBJECT

    static Numbers part(const Array& array, std::size_t first, std::size_t count) {
        Numbers numbers = numbersOf(array);
        numbers.erase(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(first));
        numbers.resize(count);
        return numbers;
    }

    static Numbers repeated(const Numbers& pattern, std::size_t times) {
        Numbers numbers;
        for (std::size_t time = 0; time < times; ++time) {
            numbers.insert(numbers.end(), pattern.begin(), pattern.end());
        }
        return numbers;
    }

    static BothSides debayerFourByFour(const Numbers& bytes) {
        return runBothSides("debayer", 1, {"W=4", "H=4"},
                            {{"input", arrayOf(bytes, {20}, ScalarType::Uint8)}});
    }

    static Strings peaksOf(const NamedArrays& side, std::size_t width) {
        Strings peaks;
        const Numbers flags = numbersOf(side.at("peaks"));
        for (std::size_t index = 0; index < flags.size(); ++index) {
            if (flags[index] != 0) {
                peaks.push_back(fmt::format("{},{}", index % width, index / width));
            }
        }
        return peaks;
    }

    /// A square image of zeros, with ones where x and y are both from `first` to `last`.
    static BothSides harrisOfSquare(std::size_t side, std::size_t first, std::size_t last) {
        Array image = Array::zeros(ScalarType::Float32, {side, side});
        for (std::size_t y = first; y <= last; ++y) {
            std::ranges::fill(image.as<float>().subspan(y * side + first, last - first + 1), 1.0F);
        }
        return runBothSides("harris", 1, {fmt::format("W={}", side), fmt::format("H={}", side)},
                            {{"input", image}});
    }

private Q_SLOTS:
    void givesTheKnownValues_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("output");
        QTest::addColumn<int>("first");
        QTest::addColumn<Numbers>("values");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("debayer") << "debayer"
                                 << "gray" << 0 << Numbers{0.442316} << 1e-6;
        QTest::newRow("conv2d") << "conv2d"
                                << "output" << 2 << Numbers{0.062675, 0.245969} << 1e-6;
        QTest::newRow("conv3d") << "conv3d"
                                << "output" << 1 << Numbers{-0.089628} << 1e-6;
        QTest::newRow("lenet") << "lenet"
                               << "logits" << 0 << Numbers{0.0019418, -0.0195780, 0.0170516} << 1e-7;
    }

    void givesTheKnownValues() {
        QFETCH(QString, id);
        QFETCH(QString, output);
        QFETCH(int, first);
        QFETCH(Numbers, values);
        QFETCH(double, tolerance);
        const BothSides both = runBothSides(id.toStdString());
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(part(side->at(output.toStdString()), first, values.size()), values, tolerance);
        }
    }

    void debayerUnpacksFiveBytesIntoFourSamples() {
        const BothSides both = debayerFourByFour(repeated({0x01, 0x02, 0x03, 0x04, 0xE4}, 4));
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(numbersOf(side->at("samples")), repeated({4, 9, 14, 19}, 4), 0);
        }
    }

    void debayerKeepsAFlatColour() {
        const BothSides both = debayerFourByFour(repeated({200, 100, 200, 100, 0, 100, 50, 100, 50, 0}, 2));
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(numbersOf(side->at("rgba")),
                         repeated({800 / 1023.0, 400 / 1023.0, 200 / 1023.0, 1}, 16), 1e-6);
        }
    }

    void debayerRefusesAMosaicThatItCannotHold() {
        VERIFY_CONTAINS(run("debayer", {"H=1"}).status(), "at least 2");
        VERIFY_CONTAINS(run("debayer", {"W=6", "H=6"}).status(), "a multiple of 16");
    }

    void conv2dTurnsAnImpulseIntoItsWeights() {
        Array impulse = Array::zeros(ScalarType::Float32, {5, 5, 2});
        impulse.set(24, 1);
        impulse.set(25, -2);
        const BothSides both = runBothSides("conv2d", 1, {"W=5", "H=5"}, {{"input", impulse}});
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            Numbers expected;
            for (const double weight : numbersOf(side->at("weights"))) {
                expected.insert(expected.end(), {weight, -2 * weight});
            }
            COMPARE_NEAR(numbersOf(side->at("output")), expected, 0);
        }
    }

    void conv3dTurnsAnImpulseIntoItsWeights() {
        Array impulse = Array::zeros(ScalarType::Float32, {3, 3, 3});
        impulse.set(13, 1);
        const BothSides both = runBothSides("conv3d", 1, {"W=3", "H=3", "D=3"}, {{"input", impulse}});
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(numbersOf(side->at("output")), numbersOf(side->at("weights")), 0);
        }
    }

    void harrisFindsTheKnownPeaks() {
        const BothSides both = runBothSides("harris");
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            QCOMPARE(peaksOf(*side, 128).size(), std::size_t{838});
        }
    }

    void harrisNotesHowManyPeaksDiffer() {
        const ChosenWorkload chosen = chooseWorkloads({{"harris"}}).front();
        const gpu::Device device(chooseDevice({}).index);
        const Planner planner(problemsOf(chosen.workload, device.profile()).front(), chosen.shaders,
                              device.profile());
        const Plan plan = planner.plan(startingConfiguration(*chosen.workload));
        StoragePool pool(device);
        const auto runnable = makeRunnable(plan, pool);
        runnable->run();
        TwinOnHost host(plan);
        // A twin that has not run has no peaks, so all of the device's differ.
        host.check(plan, *runnable);
        COMPARE_LIST(host.notes(), "838 peaks differ from the CPU's own 0");
        host.twin().run();
        host.check(plan, *runnable);
        COMPARE_LIST(host.notes(), "0 peaks differ from the CPU's own 838");
    }

    void harrisFindsTheCornersOfASquare() {
        const BothSides both = harrisOfSquare(32, 8, 23);
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_LIST(peaksOf(*side, 32), "9,9", "22,9", "9,22", "22,22");
        }
    }

    void harrisGivesATieToTheLowestIndex() {
        const BothSides both = harrisOfSquare(16, 7, 8);
        COMPARE_TEXT(both.verdict, "verified");
        for (const NamedArrays* side : both.sides()) {
            COMPARE_LIST(peaksOf(*side, 16), "7,7");
        }
    }

    // The width decides between whole vectors and single values.
    void isRightAtNarrowAndUnevenSizes_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<Strings>("sizes");
        const auto add = [](const char* id, const Strings& sizes) {
            QTest::newRow(fmt::format("{} {}", id, fmt::join(sizes, " ")).c_str()) << id << sizes;
        };
        add("debayer", {"W=2", "H=8"});
        add("debayer", {"W=8", "H=2"});
        add("debayer", {"W=3", "H=16"});
        add("debayer", {"W=262", "H=8"});
        add("conv2d", {"W=1", "H=1"});
        add("conv2d", {"W=2", "H=2"});
        add("conv2d", {"W=130", "H=13"});
        add("conv3d", {"W=1", "H=1", "D=1"});
        add("conv3d", {"W=4", "H=1", "D=2"});
        add("conv3d", {"W=516", "H=5", "D=7"});
        add("harris", {"W=1", "H=1"});
        add("harris", {"W=2", "H=3"});
        add("harris", {"W=3", "H=2"});
        add("harris", {"W=226", "H=29"});
        add("harris", {"W=226", "H=29", "local_size=16,16", "ROWS=1", "AHEAD=3"});
    }

    void isRightAtNarrowAndUnevenSizes() {
        QFETCH(QString, id);
        QFETCH(Strings, sizes);
        COMPARE_TEXT(runBothSides(id.toStdString(), 1, sizes).verdict, "verified");
    }

    void harrisRefusesAPartialSubgroup() {
        VERIFY_CONTAINS(run("harris", {"local_size=5,3"}).notes(), "full subgroups need");
    }

    void isRightInEveryConfigurationAtRaggedSizes_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<Strings>("sizes");
        QTest::addColumn<int>("configurations");
        QTest::newRow("debayer") << "debayer" << Strings{"W=80", "H=67"} << 9;
        QTest::newRow("conv2d") << "conv2d" << Strings{"W=67", "H=131"} << 12;
        QTest::newRow("conv3d") << "conv3d" << Strings{"W=67", "H=9", "D=35"} << 12;
        QTest::newRow("harris") << "harris" << Strings{"W=67", "H=71"} << 12;
        QTest::newRow("lenet") << "lenet" << Strings{"N=17"} << 8;
    }

    void isRightInEveryConfigurationAtRaggedSizes() {
        QFETCH(QString, id);
        QFETCH(Strings, sizes);
        QFETCH(int, configurations);
        COMPARE_TEXT(checkEveryConfiguration({{id.toStdString()}, sizes}),
                     fmt::format("{} verified", configurations));
    }
};

VKDYNO_TEST(ImagingTest)

} // namespace vkdyno::test

#include "imaging_test.moc"
