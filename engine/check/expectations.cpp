#include "check/expectations.h"

#include "check/unordered.h"
#include "core/names.h"

namespace vkdyno {
namespace {

/// An output that the host has to look at.
struct ReadOutput {
    Expectation* expectation = nullptr;
    const DataPlan* data = nullptr;
    Output got;
    std::size_t verdict = 0;
};

/// Lists that one counter fills to one length belong together, as keys and their values do.
void alignUnordered(std::vector<ReadOutput>& outputs) {
    std::map<std::array<std::uint64_t, 4>, std::vector<UnorderedOutput>> lists;
    for (ReadOutput& output : outputs) {
        const Expectation& expectation = *output.expectation;
        const Output& expected = expectation.output();
        const DataPlan& data = *output.data;
        if (expected.shape.count == output.got.shape.count) {
            lists[{data.placedBy, data.placedBy != 0 ? data.lastWriter.value_or(0) : output.verdict,
                   expected.shape.count, writtenLength(expected, expectation.start())}]
                .push_back({output.got, expected, expectation.rule()});
        }
    }
    for (const auto& [key, list] : lists) {
        alignWithExpected(list);
    }
}

/// A stage that works through a list inherits its order, which only the user can know.
std::string hintOnOrder(const Plan& plan, Output& got, const Expectation& expectation) {
    Rule rule = expectation.rule();
    if (rule.stated || rule.comparing() != Comparing::Ordered ||
        got.shape.count != expectation.output().shape.count ||
        std::ranges::none_of(plan.data, &DataPlan::isCounter)) {
        return "";
    }
    rule.stated = Comparing::Unordered;
    alignWithExpected({{got, expectation.output(), rule}});
    return Match::of(got, expectation.output(), nullptr, rule).kind == Match::Kind::Same
               ? fmt::format("; it has the same elements in another order, which {} would pass",
                             keyToCompare(got.name, Comparing::Unordered))
               : "";
}

} // namespace

void Expectations::removeAll(Against against) {
    all_.remove_if([&](const Expectation& expectation) { return expectation.source().against == against; });
}

const Expectation* Expectations::find(const std::string& name) const {
    const auto found = std::ranges::find(all_, name, &Expectation::name);
    return found == all_.end() ? nullptr : &*found;
}

std::vector<OutputVerdict> Expectations::judge(GpuRunnable& runnable) {
    const Plan& plan = runnable.plan();
    std::vector<OutputVerdict> verdicts;
    std::vector<ReadOutput> unordered;
    const auto compare = [&](ReadOutput& output) {
        Expectation& expectation = *output.expectation;
        Match& match = verdicts[output.verdict].match;
        match = Match::of(output.got, expectation.output(), expectation.start(), expectation.rule());
        if (match.kind == Match::Kind::Different) {
            match.text += hintOnOrder(plan, output.got, expectation);
        } else if (match.kind == Match::Kind::Same && match.comparing == Comparing::Ordered && device_) {
            expectation.moveToDevice(runnable, *device_);
        }
    };
    for (Expectation& expectation : all_) {
        const DataPlan* data = findNamed(plan.data, expectation.name());
        if (!data) {
            if (expectation.value().kind != CheckValue::Kind::NoWork) {
                verdicts.push_back(
                    {&expectation,
                     {Match::Kind::Different, fmt::format("it has no '{}'", expectation.name())}});
            }
            continue;
        }
        expectation.prepareFor(plan, *data);
        verdicts.push_back({&expectation});
        if (expectation.passesOnDevice(runnable)) {
            continue;
        }
        ReadOutput output{&expectation, data, Output::read(runnable, *data), verdicts.size() - 1};
        if (expectation.rule().comparing() == Comparing::Unordered) {
            unordered.push_back(std::move(output));
        } else {
            compare(output);
        }
    }
    alignUnordered(unordered);
    std::ranges::for_each(unordered, compare);
    return verdicts;
}

Finding findingOfPassed(const std::vector<OutputVerdict>& verdicts) {
    using enum CheckValue::Kind;
    const auto kindOf = [](const OutputVerdict& verdict) { return verdict.expectation->value().kind; };
    const bool hasProof = std::ranges::count(verdicts, Proof, kindOf) > 0;
    const bool isBlind = !hasProof || std::ranges::count(verdicts, Blind, kindOf) > 0;
    Finding finding{.status = isBlind ? Status::Unchecked : Status::Verified, .isBlind = isBlind};
    for (const OutputVerdict& verdict : verdicts) {
        const CheckValue& value = verdict.expectation->value();
        finding.addReason(value.kind == Blind || !hasProof ? value.cause : "");
        if (verdict.match.text.empty()) {
            std::ranges::for_each(value.remarks,
                                  [&](const std::string& remark) { finding.addReason(remark); });
        }
        finding.addReason(verdict.match.text);
        finding.leavesGaps =
            finding.leavesGaps || (verdict.against() == Against::Start && value.gapShare > 0);
    }
    nameCompared(verdicts, finding);
    return finding;
}

void nameCompared(const std::vector<OutputVerdict>& verdicts, Finding& finding) {
    std::vector<const OutputVerdict*> compared;
    std::set<Against> sources;
    for (const OutputVerdict& verdict : verdicts) {
        const Output& expected = verdict.expectation->output();
        if (!verdict.passes() || expected.unwritten.count() < expected.shape.scalarCount()) {
            compared.push_back(&verdict);
            sources.insert(verdict.against());
        }
    }
    std::vector<std::string> names;
    for (const OutputVerdict* verdict : compared) {
        std::vector<std::string> how(sources.size() > 1 ? 1 : 0, toString(verdict->against()));
        if (verdict->match.comparing != Comparing::Ordered) {
            how.emplace_back(comparingNames.at(static_cast<std::size_t>(verdict->match.comparing)));
        }
        names.push_back(verdict->name() + (how.empty() ? "" : fmt::format(" ({})", fmt::join(how, " "))));
    }
    finding.against = sources.empty() ? Against::Nothing : *sources.begin();
    finding.compared = fmt::format("{}", fmt::join(names, ", "));
}

} // namespace vkdyno
