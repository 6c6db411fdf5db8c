#include "commands/tune/strategies/bayes.h"

#include "commands/tune/strategies/candidate_pool.h"
#include "commands/tune/strategies/fixed_order.h"
#include "commands/tune/strategies/gaussian_process.h"
#include "commands/tune/strategies/guide.h"
#include "commands/tune/strategies/scores.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace vkdyno {
namespace {

constexpr std::size_t randomStarts = 5;
/// The model's cost grows with the cube of its trials. Beyond the first number they are thinned to the
/// second.
constexpr std::size_t mostModelledTrials = 256;
constexpr std::size_t thinnedTrials = 192;
/// The model takes up the fitted covariance when its trials have grown by this factor.
constexpr double growthBetweenRefits = 1.1;
/// Each trial earns the fit this many steps, divided by the number of trials: the more there are, the less
/// one of them changes and the more a step costs.
constexpr double fitStepsAcrossTrials = 128;
constexpr double mostFitStepsForATrial = 3;
constexpr double mostFitStepsAtOnce = 12;
constexpr std::size_t leadingTrials = 8;
/// So many trials wait for their shaders. Settling for what is ready would cost 0.02 of the optimum there.
constexpr std::size_t patientTrials = 100;
/// Of all the priors together.
constexpr std::size_t pooledFavourites = 512;

class BayesStrategy : public Strategy {
public:
    BayesStrategy(const Space& space, std::uint64_t seed, std::vector<Prior> priors);

    std::optional<Configuration> ask() override {
        return askPreferring([](const Configuration&) { return true; });
    }
    std::optional<Configuration> askPreferring(const IsReady& isReady) override;
    void tell(const Configuration& configuration, std::optional<double> time) override;
    void exclude(const Configuration& configuration) override;
    std::vector<Configuration> upcoming(std::size_t most) override;

private:
    struct Trial {
        Configuration configuration;
        /// Infinite for a failure.
        double time = 0;
    };

    bool isPatient() const { return trials_.size() < patientTrials; }
    Eigen::MatrixXf trendsOf(const std::vector<Configuration>& configurations);
    void thinTrials();
    std::vector<Configuration> leaders() const;
    Eigen::VectorXf updateModel();
    void rankCandidates();

    const Space& space_;
    std::mt19937_64 generator_;
    FixedOrder randomOrder_;
    CandidatePool pool_;
    Coordinates coordinates_;
    CovarianceFit fit_;
    GaussianProcess process_;
    std::vector<Prior> priors_;
    std::deque<Guide> guides_;
    /// What each guide says of the pool's slots, and of the trials.
    Eigen::MatrixXf trends_;
    Eigen::MatrixXf trialTrends_;
    /// How much each guide counted at the last turn.
    Eigen::VectorXf slopes_;
    /// The trials that are made before the model is asked.
    std::size_t starts_ = 0;
    /// The process holds them in the same order.
    std::vector<Trial> trials_;
    double owedFitSteps_ = 0;
    std::size_t trialsAtRefit_ = 0;
    /// The question that awaits its answer.
    std::optional<Configuration> open_;
};

BayesStrategy::BayesStrategy(const Space& space, std::uint64_t seed, std::vector<Prior> priors)
    : space_(space), generator_(seed), randomOrder_(space, seed), pool_(space, generator_()),
      coordinates_(space.axes()), fit_(coordinates_.relevances()),
      process_(coordinates_.count(), mostModelledTrials, static_cast<Eigen::Index>(pool_.slotCount())),
      priors_(std::move(priors)),
      trends_(Eigen::MatrixXf::Zero(static_cast<Eigen::Index>(pool_.slotCount()), std::ssize(priors_))) {
    std::vector<Configuration> firsts;
    std::vector<Covariance> learnt;
    for (const Prior& prior : priors_) {
        const Guide& guide = guides_.emplace_back(prior, coordinates_);
        const std::vector<Configuration> favourites =
            guide.favourites(space, pooledFavourites / priors_.size());
        pool_.offer(favourites);
        firsts.insert(firsts.end(), favourites.begin(), favourites.begin() + (favourites.empty() ? 0 : 1));
        learnt.push_back(guide.covariance());
    }
    fit_.learnFrom(learnt);
    randomOrder_.putFirst(firsts);
    starts_ = firsts.empty() ? randomStarts : randomOrder_.waitingCount();
}

Eigen::MatrixXf BayesStrategy::trendsOf(const std::vector<Configuration>& configurations) {
    Eigen::MatrixXf trends(std::ssize(configurations), std::ssize(guides_));
    for (Eigen::Index column = 0; column < trends.cols(); ++column) {
        std::ranges::transform(configurations, trends.col(column).data(),
                               [&](const Configuration& each) { return guides_[column].scoreOf(each); });
    }
    return trends;
}

std::optional<Configuration> BayesStrategy::askPreferring(const IsReady& isReady) {
    const bool owesStart = space_.start() && !pool_.isRetired(*space_.start());
    std::optional<Configuration> choice;
    if (trials_.size() >= starts_ && !owesStart) {
        rankCandidates();
        choice = pool_.choice([&](const Configuration& each) { return isPatient() || isReady(each); });
    }
    // The random order also finds the last few of a space, which the pool's draws may miss.
    open_ = choice ? choice : randomOrder_.ask();
    return open_;
}

void BayesStrategy::tell(const Configuration& configuration, std::optional<double> time) {
    constexpr double failure = std::numeric_limits<double>::infinity();
    exclude(configuration);
    trials_.push_back({configuration, time && std::isfinite(*time) ? *time : failure});
    const double earned = fitStepsAcrossTrials / static_cast<double>(trials_.size());
    owedFitSteps_ = std::min(owedFitSteps_ + std::min(earned, mostFitStepsForATrial), mostFitStepsAtOnce);
}

void BayesStrategy::exclude(const Configuration& configuration) {
    randomOrder_.exclude(configuration);
    pool_.retire(configuration);
    open_.reset();
}

std::vector<Configuration> BayesStrategy::upcoming(std::size_t most) {
    const std::size_t asked = trials_.size() + (open_ ? 1 : 0);
    if (asked < starts_) {
        return randomOrder_.upcoming(std::min(most, starts_ - asked));
    }
    std::vector<Configuration> runnersUp = pool_.mostPromising(most + 1);
    std::erase(runnersUp, open_);
    runnersUp.resize(std::min(most, runnersUp.size()));
    return runnersUp;
}

/// Half of those kept are the fastest. The others are drawn from the rest, to remember where not to look.
void BayesStrategy::thinTrials() {
    std::ranges::sort(trials_, {}, &Trial::time);
    std::shuffle(trials_.begin() + thinnedTrials / 2, trials_.end(), generator_);
    trials_.resize(thinnedTrials);
    trialsAtRefit_ = 0;
}

std::vector<Configuration> BayesStrategy::leaders() const {
    std::vector<Trial> fastest(std::min(leadingTrials, trials_.size()));
    std::ranges::partial_sort_copy(trials_, fastest, {}, &Trial::time, &Trial::time);
    std::vector<Configuration> configurations;
    for (Trial& trial : fastest) {
        configurations.push_back(std::move(trial.configuration));
    }
    return configurations;
}

/// Returns the scores of the trials.
Eigen::VectorXf BayesStrategy::updateModel() {
    if (trials_.size() > mostModelledTrials) {
        thinTrials();
    }
    std::vector<Configuration> configurations;
    std::vector<double> times;
    for (const Trial& trial : trials_) {
        configurations.push_back(trial.configuration);
        times.push_back(trial.time);
    }
    Points points = coordinates_.of(configurations);
    Eigen::VectorXf scores = Eigen::VectorXf::Map(normalScores(times).data(), points.rows());
    trialTrends_ = trendsOf(configurations);
    for (; owedFitSteps_ >= 1; --owedFitSteps_) {
        fit_.step(points, slopes_.size() > 0 ? Eigen::VectorXf(scores - trialTrends_ * slopes_) : scores);
    }
    if (static_cast<double>(trials_.size()) >= growthBetweenRefits * static_cast<double>(trialsAtRefit_)) {
        process_.reset(fit_.covariance(), points);
        trialsAtRefit_ = trials_.size();
    }
    while (process_.trials().rows() < points.rows()) {
        process_.addTrial(points.row(process_.trials().rows()));
    }
    return scores;
}

void BayesStrategy::rankCandidates() {
    const Eigen::VectorXf scores = updateModel();
    const CandidatePool::Newcomers newcomers = pool_.renew(leaders());
    process_.setCandidates(newcomers.slots, coordinates_.of(newcomers.configurations));
    trends_(newcomers.slots, Eigen::all) = trendsOf(newcomers.configurations);
    const auto [means, deviations, slopes] =
        guides_.empty() ? process_.predict(scores) : process_.predict(scores, trialTrends_, trends_);
    slopes_ = slopes;
    const float best = scores.minCoeff();
    std::vector<double> promises;
    for (Eigen::Index slot = 0; slot < means.size(); ++slot) {
        promises.push_back(expectedImprovement(means[slot], deviations[slot], best));
    }
    pool_.rank(promises);
}

} // namespace

std::unique_ptr<Strategy> makeBayesStrategy(const Space& space, std::uint64_t seed,
                                            std::vector<Prior> priors) {
    return std::make_unique<BayesStrategy>(space, seed, std::move(priors));
}

} // namespace vkdyno
