#include "jobs/starter.h"

#include "core/names.h"
#include "shader/shader.h"
#include "workload/data_file.h"
#include "workload/overrides.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace vkdyno {
namespace {

using Lines = std::vector<std::string>;

/// JSON's strings are TOML's too.
std::string inQuotes(const std::string& text) {
    const QByteArray list =
        QJsonDocument(QJsonArray{QString::fromStdString(text)}).toJson(QJsonDocument::Compact);
    return list.mid(1, list.size() - 2).toStdString();
}

bool looksLike(const std::string& name, const char* pattern) {
    return QString::fromStdString(lowerCase(name)).contains(QRegularExpression(pattern));
}

std::string asKey(const std::string& name) {
    return looksLike(name, R"(^\w+$)") ? name : inQuotes(name);
}

std::string asList(const Lines& items) {
    return items.size() == 1 ? items.front() : fmt::format("[{}]", fmt::join(items, ", "));
}

CompileSettings settingsFor(const Path& shader, const WorkloadChoice& choice) {
    CompileSettings settings{shader, {}, languageOf(shader)};
    settings.includeFolders = choice.includeFolders;
    const Shader source(settings);
    if (settings.language == Language::Hlsl) {
        const Lines entries = entryPointsIn(source.files().front().text, settings.language);
        settings.entry = entries.empty() || contains(entries, "main") ? "main" : entries.front();
    }
    for (const std::string& argument : choice.settings) {
        if (const Override setting = Override::parse(argument, "--set"); source.takesAsMacro(setting.name)) {
            settings.defines.push_back({setting.name, setting.text});
        }
    }
    return settings;
}

class Guesser {
public:
    Guesser(const Path& shader, const WorkloadChoice& choice, const std::function<Path(const Path&)>& spell)
        : settings_(settingsFor(shader, choice)),
          reflection_(Shader(settings_).compile({}).specialise({}).reflection), spell_(spell) {
        for (const std::string& argument : choice.settings) {
            given_.insert(Override::parse(argument, "--set").name);
        }
        std::ranges::transform(choice.data, std::back_inserter(files_),
                               [](const std::string& text) { return Override::parse(text, "--data"); });
    }

    Starter guess() {
        guessSizes();
        for (const Declaration& declaration : reflection_.declarations) {
            guessData(declaration);
            guessValues(declaration.values);
        }
        guessValues(reflection_.pushConstants);
        std::string text = fmt::format(
            "# Sizes and values are guesses: put in the real ones. Paths are relative to this file.\n"
            "shader  = {}\nthreads = [{}]  # groups = threads / local size, rounded up\n",
            inQuotes(spell_(settings_.shader)), fmt::join(axes(dimensions()), ", "));
        const auto addTable = [&](std::string_view heading, const Lines& lines) {
            text += lines.empty() ? "" : fmt::format("\n{}\n{}\n", heading, fmt::join(lines, "\n"));
        };
        addTable("[sizes]  # --set NAME=VALUE overrides; a list sweeps", sizes_);
        addTable("[data]  # inputs are random unless they have a fill or a file", data_);
        addTable("[values]", values_);
        addTable("[compile]", compileLines());
        addTable("[pipeline]", {"robust_access = true  # keeps a wrong guess from crashing; remove it unless "
                                "your program enables it"});
        addTable("[tune]  # the first value of each list is what `run` uses", tuneLines());
        addTable("# [check]", {fmt::format(R"(# {} = {{ file = "expected.npy", abs = 1e-4 }})", output_)});
        return {text, assumptions_};
    }

private:
    std::size_t dimensions() const { return sizeNames_.size(); }

    Lines axes(std::size_t count) const {
        Lines names;
        for (std::size_t axis = 0; axis < count; ++axis) {
            names.push_back(axis < dimensions() ? inQuotes(sizeNames_[axis]) : "1");
        }
        return names;
    }

    std::string total() const { return inQuotes(fmt::format("{}", fmt::join(sizeNames_, " * "))); }

    const Override* fileFor(const Declaration& declaration) const {
        const auto found = std::ranges::find_first_of(files_, declaration.names, {}, &Override::name);
        return found == files_.end() ? nullptr : &*found;
    }

    void assume(Lines& table, const std::string& name, const std::string& value,
                std::string_view comment = "") {
        if (std::ranges::any_of(
                table, [&](const std::string& line) { return line.starts_with(asKey(name) + " ="); })) {
            return;
        }
        table.push_back(fmt::format("{} = {}{}", asKey(name), value, comment));
        if (!given_.contains(name)) {
            assumptions_.push_back(
                fmt::format("{} = {}", name, QString::fromStdString(value).remove('"').toStdString()));
        }
    }

    /// A data file that was given tells the problem's size better than any guess.
    void takeSizesFromFile(Shape& sizes) const {
        for (const Declaration& declaration : reflection_.declarations) {
            const Override* file = fileFor(declaration);
            const bool isRow = sizes.size() == 1 && declaration.layout.needsCount();
            if (!file ||
                (!isRow && (declaration.isBuffer() || declaration.image.dimensions != sizes.size()))) {
                continue;
            }
            const Contents contents = readDataFile(file->text, declaration.format, file->where);
            if (const Shape& shape = contents.array().shape; isRow) {
                sizes = {countIn(contents, declaration.layout, file->where, "the file")};
            } else if (shape.size() >= sizes.size()) {
                std::reverse_copy(shape.begin(), shape.begin() + std::ssize(sizes), sizes.begin());
            }
            return;
        }
    }

    void guessSizes() {
        const Extent& local = reflection_.localSize;
        std::size_t count = local[2] > 1 ? 3 : local[1] > 1 ? 2 : 1;
        for (const Declaration& declaration : reflection_.declarations) {
            if (declaration.kind == DescriptorKind::StorageImage && declaration.access.written) {
                count = std::max<std::size_t>(count, declaration.image.dimensions);
            }
        }
        sizeNames_ = count == 1 ? Lines{"N"} : count == 2 ? Lines{"W", "H"} : Lines{"W", "H", "D"};
        // A loop may run over the whole input, and tiny groups would be too many for some devices.
        const bool keepSmall = reflection_.hasLoops || (count == 1 && startingLocalSize()[0] < 32);
        const Shape sides = keepSmall ? Shape{16384, 256, 32} : Shape{1 << 20, 1024, 128};
        Shape sizes(count, sides.at(count - 1));
        takeSizesFromFile(sizes);
        for (std::size_t axis = 0; axis < count; ++axis) {
            assume(sizes_, sizeNames_[axis], std::to_string(sizes[axis]));
        }
    }

    void addData(const std::string& name, const Lines& keys, const Access& access) {
        output_ = access.written ? asKey(name) : output_;
        if (!keys.empty()) {
            data_.push_back(fmt::format("{} = {{ {} }}", asKey(name), fmt::join(keys, ", ")));
        }
    }

    Lines bufferKeys(const Layout& layout, const Access& access) const {
        Lines keys(layout.needsCount() ? 1 : 0, "count = " + total());
        if (const auto type = layout.onlyType(); access.read && type && !isFloat(*type)) {
            keys.emplace_back(R"x(fill = "integers(0, 100)")x");
        }
        return keys;
    }

    void guessData(const Declaration& declaration) {
        if (!declaration.used || declaration.kind == DescriptorKind::UniformBuffer ||
            declaration.kind == DescriptorKind::Sampler || !points_.insert(declaration.point).second) {
            return;
        }
        Lines keys =
            declaration.isBuffer()        ? bufferKeys(declaration.layout, declaration.access)
            : declaration.isTexelBuffer() ? Lines{"count = " + total()}
            : declaration.image.cube      ? Lines{"size = [256, 256]"}
            : dimensions() == 1 && declaration.image.dimensions > 1
                ? Lines{"size = [128, 128]"}
                : Lines{fmt::format("size = [{}]", fmt::join(axes(declaration.image.dimensions), ", "))};
        const Override* file = fileFor(declaration);
        if (file) {
            keys = {"file = " + inQuotes(spell_(file->text))};
        }
        if (declaration.descriptors == 0U) {
            keys.emplace_back("descriptors = 4");
        }
        addData(file ? file->name : declaration.names.front(), keys, declaration.access);
    }

    Lines guessNumbers(const ValueMember& member) const {
        const std::string name = member.name.substr(member.name.rfind('.') + 1);
        const std::size_t scalars = member.offsets.size();
        if (scalars > 1 && scalars <= 4 && looksLike(name, "size|res|dim|extent") &&
            !looksLike(name, "inv|texel|pixel")) {
            return axes(scalars);
        }
        if (member.shape.size() == 2 && member.shape[0] == member.shape[1]) {
            Lines identity(scalars, "0");
            for (std::size_t index = 0; index < scalars; index += member.shape[0] + 1) {
                identity[index] = "1";
            }
            return identity;
        }
        std::string guess = "1";
        if (scalars > 1) {
            return Lines(scalars, guess);
        }
        if (dimensions() > 1 && looksLike(name, "width|^(w|n|k|nx|cols|ld[abc])$|stride|pitch")) {
            guess = axes(1)[0];
        } else if (dimensions() > 1 && looksLike(name, "height|^(h|m|ny|rows)$")) {
            guess = axes(2)[1];
        } else if (!isFloat(member.type) &&
                   looksLike(name, "^(n|ne|size|len|length|total)$|count|^num|elements") &&
                   !looksLike(name, "iter|step|pass|bin|sample|light")) {
            guess = total();
        } else if (looksLike(name, "offset|^(start|first|base)")) {
            guess = "0";
        }
        return Lines(scalars, guess);
    }

    void guessValues(const ValueBlock& block) {
        for (const ValueMember& member : block.members) {
            const bool mayBeAddress =
                member.type == ScalarType::Uint64 && reflection_.features.contains("bufferDeviceAddress");
            if (!member.used || !member.initial.empty()) {
                continue;
            }
            if (member.pointee) {
                addData(member.name, bufferKeys(member.pointee->layout, member.pointee->access),
                        member.pointee->access);
            } else if (mayBeAddress) {
                // Room for a vec4 each, since robust access does not cover addresses.
                addData(member.name, {fmt::format("shape = [{}, 4]", total())}, {});
                assume(values_, member.name,
                       asList(Lines(member.offsets.size(), inQuotes("&" + member.name))));
            } else {
                assume(values_, member.name, asList(guessNumbers(member)), "  # " + toString(member.type));
            }
        }
    }

    Lines compileLines() const {
        Lines lines;
        if (settings_.entry != "main") {
            lines.push_back("entry = " + inQuotes(settings_.entry));
        }
        for (const Define& define : settings_.defines) {
            lines.push_back(fmt::format("defines.{} = {}", define.name, inQuotes(define.text)));
        }
        Lines folders;
        for (const Path& folder : settings_.includeFolders) {
            folders.push_back(inQuotes(spell_(folder)));
        }
        if (!folders.empty()) {
            lines.push_back(fmt::format("include = [{}]", fmt::join(folders, ", ")));
        }
        return lines;
    }

    /// A size that is left to specialization constants reads as 1, which no program would use.
    Extent startingLocalSize() const {
        const bool unset =
            reflection_.localSize == Extent{1, 1, 1} && contains(namesOf(reflection_.specConstants), "");
        return !unset ? reflection_.localSize : dimensions() == 1 ? Extent{64, 1, 1} : Extent{8, 8, 1};
    }

    /// A shader that has a constant of its own for the local size is best tuned under that name.
    std::string localSizeName() const {
        for (const SpecConstant& named : reflection_.specConstants) {
            const auto isTwin = [&](const SpecConstant& other) {
                return other.name.empty() && other.id == named.id;
            };
            if (dimensions() == 1 && !named.name.empty() && !given_.contains("local_size") &&
                named.value == startingLocalSize()[0] &&
                std::ranges::any_of(reflection_.specConstants, isTwin)) {
                return named.name;
            }
        }
        return "local_size";
    }

    Lines tuneLines() {
        const std::array<Lines, 3> usual{Lines{"32", "64", "128", "256", "512"},
                                         Lines{"[8, 8]", "[16, 8]", "[16, 16]", "[32, 4]", "[32, 8]"},
                                         Lines{"[4, 4, 4]", "[8, 4, 4]", "[8, 8, 4]", "[16, 4, 2]"}};
        const Extent start = startingLocalSize();
        Lines own;
        std::transform(start.begin(), start.begin() + std::ssize(sizeNames_), std::back_inserter(own),
                       [](auto side) { return std::to_string(side); });
        Lines sizes{asList(own)};
        std::ranges::remove_copy(usual.at(dimensions() - 1), std::back_inserter(sizes), asList(own));
        if (start != reflection_.localSize && !given_.contains("local_size")) {
            assumptions_.push_back("local_size = " + sizes.front());
        }
        const std::string tuned = localSizeName();
        Lines lines{fmt::format("{} = [{}]", tuned, fmt::join(sizes, ", "))};
        for (const SpecConstant& constant : reflection_.specConstants) {
            if (!constant.name.empty() && constant.name != tuned) {
                lines.push_back(
                    fmt::format("# {} = [{}]", constant.name, formatScalar(constant.value, constant.type)));
            }
        }
        return lines;
    }

    CompileSettings settings_;
    Reflection reflection_;
    const std::function<Path(const Path&)>& spell_;
    std::set<std::string> given_;
    std::vector<Override> files_;
    std::set<BindingPoint> points_;
    Lines sizeNames_;
    Lines sizes_;
    Lines data_;
    Lines values_;
    Lines assumptions_;
    std::string output_ = "output";
};

} // namespace

Starter guessWorkload(const Path& shader, const WorkloadChoice& choice,
                      const std::function<Path(const Path&)>& spell) {
    return Guesser(shader, choice, spell).guess();
}

} // namespace vkdyno
