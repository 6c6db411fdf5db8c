#include "pipelines/pipelines.h"
#include "pipelines/signals/complex_values.h"

#include <fftw3.h>

#include <numeric>

namespace vkdyno::test {
namespace {

constexpr double audioRateHz = 48000;

/// FFTW's forward transform over `axes`, of as many such blocks as the array holds.
Numbers spectrumByFftw(Array values, const std::vector<int>& axes) {
    const int block = std::accumulate(axes.begin(), axes.end(), 1, std::multiplies());
    auto* data = reinterpret_cast<fftwf_complex*>(values.bytes.data());
    fftwf_plan plan = fftwf_plan_many_dft(static_cast<int>(axes.size()), axes.data(),
                                          static_cast<int>(values.size() / 2) / block, data, nullptr, 1,
                                          block, data, nullptr, 1, block, FFTW_FORWARD, FFTW_ESTIMATE);
    fftwf_execute(plan);
    fftwf_destroy_plan(plan);
    return numbersOf(values);
}

double signalEnergy(const Numbers& values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

/// Adds a row that turns `bin` times, starting `delay` steps of the row into its turn.
void appendComplexTone(Numbers& values, std::size_t length, std::size_t bin, std::size_t delay = 0) {
    for (std::size_t index = 0; index < length; ++index) {
        const std::complex<double> value = conj(twiddle(bin * index + delay, length));
        values.insert(values.end(), {value.real(), value.imag()});
    }
}

/// A filter's gain at each frequency, on the CPU and on the device. Each frequency has a channel of cosine
/// and one of sine, so that their last outputs are the settled response to a complex tone.
std::array<Numbers, 2> filterGains(const std::string& id, const Numbers& frequenciesHz) {
    constexpr std::size_t samples = 256;
    Numbers tones;
    for (const double hertz : frequenciesHz) {
        for (const double phase : {0.0, std::numbers::pi / 2}) {
            for (std::size_t sample = 0; sample < samples; ++sample) {
                const double seconds = static_cast<double>(sample) / audioRateHz;
                tones.push_back(std::cos(2 * std::numbers::pi * hertz * seconds - phase));
            }
        }
    }
    const std::size_t channels = 2 * frequenciesHz.size();
    const BothSides both =
        runBothSides(id, 1, {fmt::format("channels={}", channels), fmt::format("length={}", samples)},
                     {{"input", arrayOf(tones, {channels, samples})}});
    std::array<Numbers, 2> gains;
    for (std::size_t side = 0; side < gains.size(); ++side) {
        const Numbers output = numbersOf(both.sides()[side]->at("output"));
        for (std::size_t last = samples - 1; last < output.size(); last += 2 * samples) {
            gains[side].push_back(std::hypot(output[last], output[last + samples]));
        }
    }
    return gains;
}

} // namespace

class SignalsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dftMatchesFftw() {
        for (const auto& [side, images] : {std::pair{32, 1}, std::pair{64, 3}}) {
            const BothSides both =
                runBothSides("dft", 1, {fmt::format("side={}", side), fmt::format("images={}", images)});
            COMPARE_TEXT(both.verdict, "verified");
            for (const NamedArrays* arrays : both.sides()) {
                COMPARE_NEAR(numbersOf(arrays->at("spectrum")),
                             spectrumByFftw(arrays->at("input"), {side, side}), 1e-3);
                COMPARE_NEAR(numbersOf(arrays->at("result")), numbersOf(arrays->at("input")), 1e-5);
            }
        }
    }

    void dftPutsAToneInOneBin() {
        constexpr std::size_t side = 32;
        constexpr std::size_t binX = 3;
        constexpr std::size_t binY = 5;
        Numbers tone;
        for (std::size_t y = 0; y < side; ++y) {
            appendComplexTone(tone, side, binX, binY * y);
        }
        Numbers expected(tone.size());
        expected[2 * (binY * side + binX)] = side * side;
        const BothSides both = runBothSides("dft", 1, {}, {{"input", arrayOf(tone, {side, side, 2})}});
        for (const NamedArrays* arrays : both.sides()) {
            COMPARE_NEAR(numbersOf(arrays->at("spectrum")), expected, 1e-3);
        }
    }

    void fftMatchesFftwAndKeepsTheEnergy() {
        const BothSides both = runBothSides("fft");
        for (const NamedArrays* side : both.sides()) {
            const Numbers input = numbersOf(side->at("input"));
            const Numbers spectrum = numbersOf(side->at("spectrum"));
            COMPARE_NEAR(spectrum, spectrumByFftw(side->at("input"), {1024}), 1e-4);
            COMPARE_NEAR(Numbers{signalEnergy(spectrum) / signalEnergy(input)}, Numbers{1024}, 1e-3);
            COMPARE_NEAR(numbersOf(side->at("result")), input, 1e-5);
        }
    }

    void bandpassHasItsEdgesAtTheRightBins() {
        Numbers tones;
        for (const std::size_t bin : {86U, 213U, 811U, 938U}) {
            appendComplexTone(tones, 1024, bin);
        }
        Numbers expected = tones;
        for (const std::size_t bin : {85U, 214U, 810U, 939U}) {
            appendComplexTone(tones, 1024, bin);
        }
        expected.resize(tones.size());
        const BothSides both = runBothSides("fft-bandpass", 1, {}, {{"input", arrayOf(tones, {8, 1024, 2})}});
        for (const NamedArrays* side : both.sides()) {
            COMPARE_NEAR(numbersOf(side->at("output")), expected, 1e-5);
        }
    }

    void firAnswersAnImpulseWithItsTaps() {
        Numbers impulse(68);
        impulse[0] = 1;
        const Strings settings{"channels=1", "length=68"};
        NamedArrays inputs{{"input", arrayOf(impulse, {1, impulse.size()})}};
        const BothSides own = runBothSides("fir", 1, settings, inputs);
        for (const NamedArrays* side : own.sides()) {
            COMPARE_NEAR(Numbers{numbersOf(side->at("output"))[32]}, Numbers{0.1665762}, 1e-7);
        }
        // The low-pass is symmetric, so only other taps can show them in the wrong order.
        Numbers ramp(65);
        std::iota(ramp.begin(), ramp.end(), 1);
        inputs["weights"] = arrayOf(ramp, {ramp.size()});
        const BothSides replaced = runBothSides("fir", 1, settings, inputs);
        for (const NamedArrays* side : {&own.cpu, &own.gpu, &replaced.cpu, &replaced.gpu}) {
            Numbers taps = numbersOf(side->at("weights"));
            taps.resize(impulse.size());
            COMPARE_NEAR(numbersOf(side->at("output")), taps, 1e-7);
        }
    }

    void firHasItsFrequencyResponse() {
        Numbers frequenciesHz{0, 4000};
        for (int hertz = 5500; hertz <= 24000; hertz += 100) {
            frequenciesHz.push_back(hertz);
        }
        for (const Numbers& gains : filterGains("fir", frequenciesHz)) {
            COMPARE_NEAR((Numbers{gains[0], gains[1]}), (Numbers{1, 0.50038}), 1e-5);
            QVERIFY(20 * std::log10(*std::max_element(gains.begin() + 2, gains.end())) < -54);
        }
    }

    void biquadHasItsFrequencyResponse() {
        for (const Numbers& gains : filterGains("biquad", {0, 4000})) {
            COMPARE_NEAR(gains, (Numbers{1, 0.70711}), 1e-5);
        }
    }

    void biquadCarriesItsStateBetweenRuns() {
        for (const auto& [runs, first] : {std::pair{1, 0.042523}, std::pair{4, 0.033630}}) {
            const BothSides both = runBothSides("biquad", runs);
            for (const NamedArrays* side : both.sides()) {
                COMPARE_NUMBERS(numbersOf(side->at("coefficients")), 0.04948996, 0.09897991, 0.04948996,
                                -1.27963242, 0.47759225);
                COMPARE_NUMBERS(Numbers{numbersOf(side->at("output"))[0]}, first);
            }
        }
    }

    void biquadFiltersTwoHalvesAsOneWhole() {
        const BothSides whole = runBothSides("biquad", 1, {"channels=1", "length=2056"});
        const Numbers input = numbersOf(whole.cpu.at("input"));
        const Strings half{"channels=1", "length=1028"};
        const BothSides first = runBothSides("biquad", 1, half, {{"input", arrayOf(input, {1, 1028})}});
        const Array rest = arrayOf(Numbers(input.begin() + 1028, input.end()), {1, 1028});
        for (const auto side : {&BothSides::cpu, &BothSides::gpu}) {
            const BothSides second =
                runBothSides("biquad", 1, half, {{"input", rest}, {"state", (first.*side).at("state")}});
            Numbers joined = numbersOf((first.*side).at("output"));
            std::ranges::copy(numbersOf((second.*side).at("output")), std::back_inserter(joined));
            COMPARE_NEAR(joined, numbersOf((whole.*side).at("output")), 1e-6);
            COMPARE_NEAR(numbersOf((second.*side).at("state")), numbersOf((whole.*side).at("state")), 1e-6);
        }
    }

    /// The low-pass forgets its state within a few blocks, which would hide a fault in the scan's longer
    /// steps.
    void biquadScansAStateThatLasts() {
        const NamedArrays resonator{{"coefficients", arrayOf({0.01, 0, -0.01, -1, 0.999}, {5})}};
        COMPARE_TEXT(runBothSides("biquad", 2, {}, resonator).verdict, "verified");
        COMPARE_TEXT(runBothSides("biquad", 2, {"channels=2", "length=16388"}, resonator).verdict,
                     "verified");
    }

    void isRightAtTheEdges_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("settings");
        QTest::newRow("odd workgroup") << "dft"
                                       << "local_size=5,3 DEPTH=32 side=64 images=2";
        QTest::newRow("partial tiles") << "dft"
                                       << "side=96 images=2 TERMS_UNROLLED=8";
        QTest::newRow("uneven padding") << "fft"
                                        << "local_size=512 PAD_EVERY=24 rows=1";
        QTest::newRow("fir of one vector") << "fir"
                                           << "length=4";
        QTest::newRow("stretch within the history") << "fir"
                                                    << "local_size=4 STRETCHES=3 length=500";
        QTest::newRow("biquad of one vector") << "biquad"
                                              << "length=4";
        QTest::newRow("odd blocks") << "biquad"
                                    << "local_size=24 VECTORS=3 length=1000";
    }

    void isRightAtTheEdges() {
        QFETCH(QString, id);
        QFETCH(QString, settings);
        Strings each;
        for (const QString& setting : settings.split(' ')) {
            each.push_back(setting.toStdString());
        }
        COMPARE_TEXT(runBothSides(id.toStdString(), 2, each).verdict, "verified");
    }

    void isRightInEveryConfiguration_data() {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<int>("configurations");
        QTest::newRow("dft") << "side=96" << 12;
        QTest::newRow("fft") << "rows=3" << 9;
        QTest::newRow("fft-bandpass") << "rows=3" << 9;
        QTest::newRow("fir") << "length=4100" << 16;
        QTest::newRow("biquad") << "length=8196" << 12;
    }

    void isRightInEveryConfiguration() {
        QFETCH(QString, setting);
        QFETCH(int, configurations);
        WorkloadChoice choice{{QTest::currentDataTag()}, {setting.toStdString()}};
        // Lavapipe takes longest of all to compile the instrumented matrix products.
        choice.allowed = choice.workloads == Strings{"dft"} ? Strings{"all"} : Strings();
        COMPARE_TEXT(checkEveryConfiguration(choice), fmt::format("{} verified", configurations));
    }
};

VKDYNO_TEST(SignalsTest)

} // namespace vkdyno::test

#include "signals_test.moc"
