#include "commands/tune/search.h"
#include "support/test_main.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace vkdyno::test {
namespace {

using Questions = std::vector<Configuration>;
using Landscape = std::function<std::optional<double>(const Configuration&)>;

constexpr std::uint64_t listAll = 200'000;
constexpr std::uint64_t listNone = 0;

SpaceAxis axisOfNumbers(const std::vector<double>& numbers) {
    SpaceAxis axis{"number"};
    for (const double number : numbers) {
        axis.values.push_back({number, {number}});
    }
    return axis;
}

std::vector<SpaceAxis> axesOfTen(std::size_t count) {
    return {count, axisOfNumbers({1, 2, 3, 4, 5, 6, 7, 8, 9, 10})};
}

Space::Exclusion allowEverything(const Configuration& /*configuration*/) {
    return Space::Exclusion::None;
}

Space::Exclusion forbidSomePairs(const Configuration& configuration) {
    return (configuration[0] + configuration[1]) % 5 == 4 ? Space::Exclusion::Invalid
                                                          : Space::Exclusion::None;
}

/// 52 configurations of every kind of value.
Space awkwardSpace(std::uint64_t mostListed = listAll) {
    const SpaceAxis sizes{"size", {{"16x8", {16, 8}}, {"64", {64}}, {"4x4x2", {4, 4, 2}}, {"auto", {}}}};
    const SpaceAxis modes{"mode", {{"CLAMP", {}}, {"WRAP", {}}}};
    return Space::product({axisOfNumbers({4, -2, 0, 0.5, 64, 3, -7, 1}), sizes, modes, axisOfNumbers({7})},
                          forbidSomePairs, mostListed);
}

Space billionSpace() {
    return Space::product(axesOfTen(9), forbidSomePairs, listAll);
}

/// A valley across neighbouring axes, whose lowest time is 1. The far end of the first axis fails.
std::optional<double> valleyTime(const Configuration& configuration) {
    constexpr double floor = 6;
    constexpr double width = 5;
    double time = 1;
    double previous = 0;
    for (const std::uint32_t value : configuration) {
        const double offset = (value - floor) / width;
        time += offset * offset + (offset - previous) * (offset - previous);
        previous = offset;
    }
    return configuration[0] > floor + 1 ? std::nullopt : std::optional(time);
}

std::optional<double> equalTime(const Configuration& /*configuration*/) {
    return 1;
}

std::optional<double> noTime(const Configuration& /*configuration*/) {
    return std::nullopt;
}

Questions questionsOf(Strategy& strategy, const Landscape& landscape, std::size_t budget) {
    Questions questions;
    while (questions.size() < budget) {
        const std::optional<Configuration> question = strategy.ask();
        if (!question) {
            break;
        }
        strategy.tell(*question, landscape(*question));
        questions.push_back(*question);
    }
    return questions;
}

Questions inOrder(Questions questions) {
    std::ranges::sort(questions);
    return questions;
}

bool areAllowedAndDistinct(const Space& space, const Questions& questions) {
    return std::set(questions.begin(), questions.end()).size() == questions.size() &&
           std::ranges::all_of(questions, [&](const Configuration& each) { return space.allows(each); });
}

double lowestTime(const Questions& questions, const Landscape& landscape) {
    double lowest = INFINITY;
    for (const Configuration& question : questions) {
        lowest = std::min(lowest, landscape(question).value_or(INFINITY));
    }
    return lowest;
}

/// How far the best time found lies above 1, on average over some seeds.
double meanExcess(const std::string& name, const Space& space, const Landscape& landscape,
                  std::size_t budget) {
    constexpr int seeds = 4;
    double sum = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        sum += lowestTime(questionsOf(*makeStrategy(name, space, seed), landscape, budget), landscape) - 1;
    }
    return sum / seeds;
}

void addStrategyRows(bool withSampled) {
    QTest::addColumn<QString>("name");
    QTest::addColumn<bool>("sampled");
    for (const QString name : {"exhaustive", "random", "bayes"}) {
        QTest::addRow("%s, listed", qPrintable(name)) << name << false;
        if (withSampled && name != "exhaustive") {
            QTest::addRow("%s, sampled", qPrintable(name)) << name << true;
        }
    }
}

Space spaceOfRow() {
    QFETCH(bool, sampled);
    return sampled ? billionSpace() : awkwardSpace();
}

std::unique_ptr<Strategy> strategyOfRow(const Space& space, std::uint64_t seed = 1) {
    QFETCH(QString, name);
    return makeStrategy(name.toStdString(), space, seed);
}

} // namespace

class StrategiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLeastTrialsRunAfterTheDeadline() {
        struct Failing : Evaluator {
            std::optional<Result> evaluate(const Configuration&, std::int64_t,
                                           std::optional<double>) override {
                return Result{{Status::Failed}};
            }
        } evaluator;
        const Space space = awkwardSpace();
        for (const auto& [least, trials] : {std::pair(1, 1), {4, 4}, {9, 6}}) {
            SearchState state;
            search(*makeStrategy("bayes", space, 1), evaluator, {6, QDeadlineTimer(0), least}, state,
                   [](const Trial&) {});
            QCOMPARE(std::ssize(state.trials), trials);
        }
    }

    void beginsAtTheStartAndNeverRepeats_data() { addStrategyRows(true); }
    void beginsAtTheStartAndNeverRepeats() {
        const Space space = spaceOfRow();
        for (const auto landscape : {valleyTime, equalTime, noTime}) {
            const Questions questions = questionsOf(*strategyOfRow(space), landscape, 40);
            QCOMPARE(questions.size(), 40);
            QCOMPARE(questions.front(), *space.start());
            QVERIFY(areAllowedAndDistinct(space, questions));
        }
    }

    void aPriorHelpsAsFarAsItIsRight() {
        const Space space = Space::product(axesOfTen(4), allowEverything, listAll);
        const auto excessWith = [&](const Landscape& earlier, std::size_t step, std::size_t budget) {
            Prior prior;
            for (std::size_t place = 0; place < space.configurations().size(); place += step) {
                prior.times[space.configurations()[place]] =
                    earlier(space.configurations()[place]).value_or(INFINITY);
            }
            const Questions questions =
                questionsOf(*makeStrategy("bayes", space, 1, {prior}), valleyTime, budget);
            return questions.front() == space.start() && areAllowedAndDistinct(space, questions)
                       ? lowestTime(questions, valleyTime) - 1
                       : INFINITY;
        };
        const auto shifted = [](const Configuration& each) {
            return valleyTime({each[0], each[1], each[2] + 1, each[3]});
        };
        const auto reversed = [](const Configuration& each) { return 1 / valleyTime(each).value_or(100); };
        const auto unrelated = [](const Configuration& each) {
            return 1 + (each[0] * 7919 + each[1] * 104729 + each[2] * each[3] * 31337) % 1009;
        };
        QVERIFY(meanExcess("bayes", space, valleyTime, 8) > 0.2);
        QVERIFY(excessWith(shifted, 1, 8) < 0.13);
        QVERIFY(excessWith(shifted, 97, 12) < 0.2);
        for (const Landscape& misleading : {Landscape(reversed), Landscape(unrelated)}) {
            QVERIFY(excessWith(misleading, 1, 50) < meanExcess("random", space, valleyTime, 50) / 3);
            QCOMPARE(excessWith(misleading, 1, 80), 0.0);
        }
        QVERIFY(std::isfinite(excessWith(equalTime, 1, 10)) &&
                std::isfinite(excessWith(valleyTime, 10'000, 10)));
    }

    void asksForAllOfAListOnce_data() { addStrategyRows(false); }
    void asksForAllOfAListOnce() {
        for (const Space& space :
             {awkwardSpace(), Space::list(axesOfTen(2), {{9, 9}, {0, 0}, {3, 4}}),
              Space::product({}, allowEverything, listAll), Space::list(axesOfTen(1), {})}) {
            for (const auto landscape : {valleyTime, equalTime, noTime}) {
                const Landscape timeOf = space.axes().empty() ? equalTime : landscape;
                const auto strategy = strategyOfRow(space);
                QCOMPARE(inOrder(questionsOf(*strategy, timeOf, 100)), inOrder(space.configurations()));
                QVERIFY(!strategy->ask());
                QVERIFY(strategy->upcoming(4).empty());
            }
        }
    }

    void leavesOutWhatIsExcluded_data() { addStrategyRows(false); }
    void leavesOutWhatIsExcluded() {
        const Space space = awkwardSpace();
        const auto strategy = strategyOfRow(space);
        Questions met{space.configurations().back()};
        strategy->exclude(met.front());
        while (const std::optional<Configuration> question = strategy->ask()) {
            met.push_back(*question);
            QVERIFY(met.size() <= space.configurations().size());
            if (met.size() % 2 == 0) {
                strategy->exclude(*question);
            } else {
                strategy->tell(*question, valleyTime(*question));
            }
        }
        QCOMPARE(inOrder(met), space.configurations());
    }

    void resumesWithWhatIsLeft_data() { addStrategyRows(false); }
    void resumesWithWhatIsLeft() {
        const Space space = Space::product(axesOfTen(4), forbidSomePairs, listAll);
        const auto strategy = strategyOfRow(space);
        Questions left;
        for (std::size_t index = 0; const Configuration& configuration : space.configurations()) {
            if (index++ % 400 == 0) {
                left.push_back(configuration);
            } else {
                strategy->tell(configuration, valleyTime(configuration));
            }
        }
        const Questions questions = questionsOf(*strategy, valleyTime, 100);
        QCOMPARE(inOrder(questions), left);
        QCOMPARE(questions.front(), *space.start());
    }

    void followsItsSeedWhetherOrNotItGuesses_data() { addStrategyRows(true); }
    void followsItsSeedWhetherOrNotItGuesses() {
        QFETCH(QString, name);
        constexpr std::size_t guesses = 12;
        const Space space = spaceOfRow();
        const Questions questions = questionsOf(*strategyOfRow(space), valleyTime, 50);
        QCOMPARE(questionsOf(*strategyOfRow(space, 2), valleyTime, 50) == questions, name == "exhaustive");

        const auto strategy = strategyOfRow(space);
        Questions asked;
        std::set<Configuration> guessed;
        std::size_t foreseen = 0;
        for (const Configuration& question : questions) {
            QCOMPARE(strategy->ask(), question);
            asked.push_back(question);
            foreseen += guessed.count(question);
            Questions upcoming = strategy->upcoming(guesses);
            QVERIFY(upcoming.size() <= guesses);
            guessed.insert(upcoming.begin(), upcoming.end());
            upcoming.insert(upcoming.end(), asked.begin(), asked.end());
            QVERIFY(areAllowedAndDistinct(space, upcoming));
            strategy->tell(question, valleyTime(question));
        }
        QCOMPARE_GT(foreseen, questions.size() * 2 / 3);
    }

    void bayesWaitsAtFirstAndLaterGoesOnWithWhatIsReady() {
        constexpr std::size_t trialsInABuild = 6;
        const Space space = Space::product(axesOfTen(3), forbidSomePairs, listAll);
        const auto strategy = makeStrategy("bayes", space, 1);
        std::map<Configuration, std::size_t> readyAt;
        Questions asked;
        std::size_t waits = 0;
        const IsReady isReady = [&](const Configuration& each) {
            return readyAt.contains(each) && readyAt.at(each) <= asked.size();
        };
        while (asked.size() < 180) {
            const Configuration question = *strategy->askPreferring(isReady);
            waits += asked.size() < 100 || isReady(question) ? 0 : 1;
            asked.push_back(question);
            for (const Configuration& guess : strategy->upcoming(12)) {
                readyAt.emplace(guess, asked.size() + trialsInABuild);
            }
            strategy->tell(question, valleyTime(question));
        }
        QVERIFY(areAllowedAndDistinct(space, asked));
        QCOMPARE(waits, 0U);
        const Questions patient = questionsOf(*makeStrategy("bayes", space, 1), valleyTime, asked.size());
        QCOMPARE_GE(std::ranges::mismatch(asked, patient).in1 - asked.begin(), 100);
        QVERIFY(asked != patient);
    }

    void shardsPartitionASpace() {
        constexpr std::uint64_t count = 3;
        const Space whole = Space::product(axesOfTen(3), forbidSomePairs, listAll);
        for (const std::uint64_t mostListed : {listAll, listNone}) {
            Questions all;
            int starts = 0;
            for (std::uint64_t index = 1; index <= count; ++index) {
                const Space shard = Space::product(axesOfTen(3), forbidSomePairs, mostListed, {index, count});
                Questions part = whole.configurations();
                std::erase_if(part, [&](const Configuration& each) { return !shard.allows(each); });
                QCOMPARE_GT(part.size(), whole.configurations().size() / (count + 1));
                QVERIFY(areAllowedAndDistinct(shard,
                                              questionsOf(*makeStrategy("bayes", shard, 1), valleyTime, 30)));
                all.insert(all.end(), part.begin(), part.end());
                starts += shard.start() ? 1 : 0;
            }
            QCOMPARE(inOrder(all), whole.configurations());
            QCOMPARE(starts, 1);
        }
    }

    void bayesBeatsRandom() {
        for (const Space& space : {Space::product(axesOfTen(5), forbidSomePairs, listAll), billionSpace()}) {
            QCOMPARE_LT(meanExcess("bayes", space, valleyTime, 100),
                        meanExcess("random", space, valleyTime, 100) / 4);
        }
    }

    void bayesSeesTheProductOfALocalSize() {
        constexpr int side = 40;
        constexpr double bestThreads = 360;
        SpaceAxis sizes{"size"};
        for (double x = 1; x <= side; ++x) {
            for (double y = 1; y <= side; ++y) {
                sizes.values.push_back({fmt::format("{}x{}", x, y), {x, y}});
            }
        }
        const Landscape landscape = [&](const Configuration& configuration) {
            const std::vector<double>& size = sizes.values[configuration[0]].numbers;
            return 1 + std::abs(std::log(size[0] * size[1] / bestThreads));
        };
        const Space space = Space::product({sizes}, allowEverything, listAll);
        QCOMPARE_LT(meanExcess("bayes", space, landscape, 30),
                    meanExcess("random", space, landscape, 30) / 4);
    }

    void bayesSpendsNoRandomStartOnAnExclusion() {
        constexpr std::size_t randomStarts = 5;
        const Space space = billionSpace();
        const auto bayes = makeStrategy("bayes", space, 1);
        const auto random = makeStrategy("random", space, 1);
        for (int exclusion = 0; exclusion < 20; ++exclusion) {
            bayes->exclude(*bayes->ask());
            random->exclude(*random->ask());
        }
        QCOMPARE(questionsOf(*bayes, valleyTime, randomStarts),
                 questionsOf(*random, valleyTime, randomStarts));
        QVERIFY(bayes->ask() != random->ask());
    }

    void bayesLearnsFromALongResumedSearch() {
        const Space space = billionSpace();
        const Questions earlier = questionsOf(*makeStrategy("random", space, 1), valleyTime, 5000);
        const auto strategy = makeStrategy("bayes", space, 1);
        for (const Configuration& configuration : earlier) {
            strategy->tell(configuration, valleyTime(configuration));
        }
        // So many that the model is thinned a second time.
        Questions questions = questionsOf(*strategy, valleyTime, 80);
        QCOMPARE(questions.size(), 80);
        QCOMPARE_LT(lowestTime({questions.begin(), questions.begin() + 20}, valleyTime),
                    lowestTime(earlier, valleyTime));
        questions.insert(questions.end(), earlier.begin(), earlier.end());
        QVERIFY(areAllowedAndDistinct(space, questions));
    }

    void bayesUsesUpASmallSampledSpace() {
        const Space space = awkwardSpace(listNone);
        QCOMPARE(inOrder(questionsOf(*makeStrategy("bayes", space, 1), valleyTime, 100)),
                 awkwardSpace().configurations());
    }
};

VKDYNO_TEST(StrategiesTest)

} // namespace vkdyno::test

#include "strategies_test.moc"
