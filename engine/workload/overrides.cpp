#include "workload/overrides.h"

#include "base/names.h"
#include "workload/loader.h"
#include "workload/table_readers.h"

#include <QStringList>

namespace vkdyno {
namespace {

/// Shells eat quotes and users leave out brackets, so "1,2" is a list and "W/2" is an expression.
toml::table parseSetting(const std::string& text) {
    for (const std::string& form : {text, text.empty() ? "''" : "[" + text + "]"}) {
        try {
            return toml::parse("value = " + form);
        } catch (const toml::parse_error&) {
            continue;
        }
    }
    const QString typed = QString::fromStdString(text);
    if (!typed.contains(',') || typed.contains('(')) {
        return toml::table{{"value", text}};
    }
    toml::array items;
    for (const QString& item : QString(typed).remove('[').remove(']').split(',')) {
        items.push_back(item.trimmed().toStdString());
    }
    return toml::table{{"value", items}};
}

/// A flat list is one option if the parameter takes vectors, and several if it takes scalars.
std::vector<Option> optionsFor(const Parameter& parameter, const TomlNode& value) {
    const std::vector<TomlNode> items = value.items();
    const bool takesVectors = parameter.options.front().items.size() > 1;
    std::vector<Option> options;
    std::ranges::transform(items, std::back_inserter(options), readOption);
    const bool givenScalars =
        std::ranges::all_of(options, [](const Option& option) { return option.items.size() == 1; });
    if (options.empty() || (takesVectors && givenScalars)) {
        return {readOption(value)};
    }
    std::set<std::string> seen;
    std::erase_if(options, [&](const Option& option) { return !seen.insert(option.text).second; });
    return options;
}

/// Whether the name stands for an entry point that the workload has chosen.
bool isEntryOf(const Stage& stage, const std::string& name) {
    return name == "entry" && stage.compile.isEntryGiven;
}

/// Calls `visit` on every size and value of that name.
template <typename AnyWorkload, typename Visit>
void forEachList(AnyWorkload& workload, const std::string& name, Visit visit) {
    const auto visitIn = [&](auto& lists) {
        auto* found = findNamed(lists, name);
        if (found) {
            visit(*found);
        }
        return found != nullptr;
    };
    bool isSize = visitIn(workload.sizes);
    for (auto& problem : workload.cases) {
        isSize = visitIn(problem.sizes) || isSize;
    }
    // In `[values] N = "N"` the value follows the size.
    if (!isSize) {
        visitIn(workload.values);
        for (auto& stage : workload.stages) {
            visitIn(stage.values);
        }
    }
}

/// The workload's own entry of that name and those of its cases, without their contents. It makes one if
/// there is none.
std::vector<DataEntry*> entriesToStartAnew(Workload& workload, const Override& start) {
    std::vector<DataEntry*> entries{findNamed(workload.data, start.name)};
    std::ranges::for_each(workload.cases,
                          [&](Case& each) { entries.push_back(findNamed(each.data, start.name)); });
    std::erase(entries, nullptr);
    if (entries.empty()) {
        entries.push_back(&workload.data.emplace_back(DataEntry{start.name}));
    }
    for (DataEntry* entry : entries) {
        entry->where = start.where;
        entry->file.clear();
        entry->fills.clear();
        entry->generate = {};
    }
    return entries;
}

/// A table with that one key. Text that is not a TOML value is a string.
toml::table tableWith(const std::string& key, const Override& given) {
    requireShallowKeys(given.text, given.where);
    try {
        return toml::table{{key, *toml::parse("value = " + given.text).get("value")}};
    } catch (const toml::parse_error&) {
        return toml::table{{key, given.text}};
    }
}

void mergeCheck(Check& merged, const Check& given, const Override& check) {
    const auto [name, key] = partsOfCheck(check);
    if (given.comparing == Comparing::None || merged.comparing == Comparing::None) {
        merged = {name};
    }
    merged.where = check.where;
    if (key == "file" || key == "same_as") {
        merged.file = key == "file" ? check.text : "";
        merged.sameAs = given.sameAs;
        merged.isCaptured = false;
    }
    for (const auto bound : {&Check::absolute, &Check::relative, &Check::ulps, &Check::nmse}) {
        merged.*bound = given.*bound ? given.*bound : merged.*bound;
    }
    merged.comparing = given.comparing ? given.comparing : merged.comparing;
    if (merged.comparing == Comparing::Sum && given.nmse) {
        badInput(check.where, "a sum has no 'nmse'; give '{}' 'abs', 'rel' or 'ulps'", name);
    } else if (merged.comparing == Comparing::Sum) {
        merged.nmse.reset();
    }
}

} // namespace

Override Override::parse(const std::string& argument, std::string_view flag) {
    const QString typed = QString::fromStdString(argument);
    Override parsed{typed.section('=', 0, 0).trimmed().toStdString(),
                    typed.section('=', 1).trimmed().toStdString(),
                    {fmt::format("{} {}", flag, argument)}};
    if (parsed.name.empty() || !typed.contains('=') || (parsed.text.empty() && flag != "--set")) {
        badInput(parsed.where, "write it as NAME={}", flag == "--data" ? "FILE" : "VALUE");
    }
    return parsed;
}

bool mentionsSetting(const Workload& workload, const std::string& name) {
    bool found = findNamed(workload.parameters, name) != nullptr;
    forEachList(workload, name, [&](const NamedList&) { found = true; });
    const auto hasIt = [&](const Stage& stage) {
        return findNamed(stage.compile.defines, name) || isEntryOf(stage, name);
    };
    return found || std::ranges::any_of(workload.stages, hasIt) ||
           std::ranges::any_of(workload.cases, [&](const Case& chosen) {
               return findNamed(chosen.defines, name) != nullptr;
           });
}

void applySetting(Workload& workload, const Override& setting) {
    requireShallowKeys(setting.text, setting.where);
    const toml::table parsed = parseSetting(setting.text);
    const TomlNode value(*parsed.get("value"), setting.name, setting.where);
    if (!mentionsSetting(workload, setting.name)) {
        Option option = readOption(value);
        option.text = option.items.size() == 1 ? setting.text : option.text;
        std::erase_if(workload.settings, [&](const Parameter& old) { return old.name == setting.name; });
        const std::string stage = setting.name.substr(0, setting.name.rfind('.'));
        const bool isOfStage = stage != setting.name && findNamed(workload.stages, stage);
        workload.settings.push_back({setting.name, isOfStage ? stage : "", {option}, setting.where});
        return;
    }
    if (Parameter* parameter = findNamed(workload.parameters, setting.name)) {
        parameter->options = optionsFor(*parameter, value);
        return;
    }
    forEachList(workload, setting.name, [&](NamedList& list) {
        list = {setting.name, value.expressions(), setting.where};
    });
    for (Stage& stage : workload.stages) {
        if (Define* define = findNamed(stage.compile.defines, setting.name)) {
            workload.hasChangedDefines = workload.hasChangedDefines || define->text != setting.text;
            define->text = setting.text;
        } else if (isEntryOf(stage, setting.name) &&
                   QString::fromStdString(setting.text).contains(QRegularExpression("^[A-Za-z_]"))) {
            stage.compile.entry = setting.text;
        }
    }
    for (Case& chosen : workload.cases) {
        if (Define* define = findNamed(chosen.defines, setting.name)) {
            define->text = setting.text;
        }
    }
    if (workload.reference && mentionsSetting(*workload.reference, setting.name)) {
        auto reference = std::make_shared<Workload>(*workload.reference);
        applySetting(*reference, setting);
        workload.reference = std::move(reference);
    }
}

void applyDataFile(Workload& workload, const Override& data) {
    for (DataEntry* entry : entriesToStartAnew(workload, data)) {
        entry->file = data.text;
    }
}

void applyFill(Workload& workload, const Override& fill) {
    const toml::table entry = tableWith("fill", fill);
    for (DataEntry* own : entriesToStartAnew(workload, fill)) {
        own->fills = readDataEntry({entry, fill.name, fill.where}).fills;
    }
}

std::pair<std::string, std::string> partsOfCheck(const Override& check) {
    const std::size_t dot = check.name.rfind('.');
    if (dot == std::string::npos) {
        badInput(check.where, "write it as {}.file={}, or with another key of a check, or as reference=FILE",
                 check.name, check.text);
    }
    return {check.name.substr(0, dot), check.name.substr(dot + 1)};
}

std::vector<std::string> rivalsOfCheck(const Override& check) {
    const std::string key = partsOfCheck(check).second;
    if (key == "compare" && check.text == "none") {
        return {"file", "same_as", "abs", "rel", "ulps", "nmse"};
    }
    if (key == "file" || key == "same_as") {
        return {key == "file" ? "same_as" : "file"};
    }
    return std::vector<std::string>(key == "compare" && check.text == "sum" ? 1 : 0, "nmse");
}

void applyCheck(Workload& workload, const Override& check) {
    if (check.name == referenceKey) {
        workload.reference = std::make_shared<Workload>(loadReference(check.text, check.where));
        return;
    }
    const auto [name, key] = partsOfCheck(check);
    const toml::table entry = key == "file" ? toml::table{{key, check.text}} : tableWith(key, check);
    const Check given = readCheck({entry, name, check.where});
    Check* known = findNamed(workload.checks, name);
    bool isInCases = false;
    for (Case& each : workload.cases) {
        if (Check* own = findNamed(each.checks, name)) {
            mergeCheck(*own, given, check);
            isInCases = true;
        }
    }
    if (known || !isInCases) {
        mergeCheck(known ? *known : workload.checks.emplace_back(Check{name}), given, check);
    }
}

} // namespace vkdyno
