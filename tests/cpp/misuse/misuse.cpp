// Every function of kineo.h that returns a status is called with each thing that can be wrong with
// each argument. Each call must give a status and a message, write nothing, and change no world.
//
// First a valid call is searched for among the fixture's values, so that a refusal can only be due
// to the one argument that was spoilt. A new function is covered with no change here, unless it
// needs a new kind of value: fixture.cpp supplies those.

#include "faults.hpp"
#include "harness.h"

#include <algorithm>
#include <cstdio>

namespace misuse {
namespace {

constexpr size_t ROOM = 1 << 20;
constexpr unsigned char UNWRITTEN = 0xa5;

bool is_pointer(const Variable &variable) { return ends_with(variable.type, "*"); }
bool is_output(const Variable &it) { return is_pointer(it) && !starts_with(it.type, "const "); }

/// The variable that a pointer leads to, or any other variable as it is.
Variable subject(const Variable &variable) {
    return is_pointer(variable) ? Variable{pointee(variable.type), variable.name, 0} : variable;
}

size_t size_of(const std::string &type) {
    auto record = abi().records.find(type);
    if (record != abi().records.end()) return record->second.size;
    return type == "char" || type == "uint8_t" ? 1 : 8;
}

/// For each parameter, its value or what it points to. An empty one is a null pointer.
using Arguments = std::vector<Bytes>;

class Trial {
public:
    Trial(Fixture &values, const Function &tried) : fixture(values), function(tried) {}

    void run() {
        std::vector<size_t> choice(function.parameters.size());
        if (!search(choice)) return complain("has no valid call among the fixture's values");
        size_t needed = reported_count;
        fixture.renew(function.name);
        for (size_t i = 0; i < choice.size(); i++) spoil(arguments(choice), i, needed);
        for (size_t i = 0; i < choice.size(); i++) try_other_headers(choice, i);
    }

    static inline int complaints = 0, refusals = 0;

private:
    Fixture &fixture;
    const Function &function;
    size_t reported_count = 0;
    bool wrote = false;

    void complain(const std::string &what) {
        std::printf("%s %s\n", function.name.c_str(), what.c_str());
        complaints++;
    }

    std::vector<Bytes> candidates(size_t index, const Arguments &earlier) const {
        const Variable &parameter = function.parameters[index];
        if (is_output(parameter)) return {Bytes(1)};
        if (parameter.type != "size_t") return fixture.valid(subject(parameter));
        // A size belongs to the pointer before it.
        const Variable &owner = function.parameters[index - 1];
        size_t item = size_of(subject(owner).type);
        if (parameter.name == "capacity") return {bytes_of(ROOM / item)};
        if (is_output(owner)) return {bytes_of(item)};
        return {bytes_of(item == 1 ? earlier[index - 1].size() : size_t(1))};
    }

    Arguments arguments(const std::vector<size_t> &choice) const {
        Arguments chosen;
        for (size_t i = 0; i < choice.size(); i++)
            chosen.push_back(candidates(i, chosen)[choice[i]]);
        return chosen;
    }

    /// Tries every combination until one succeeds. Those that fail change nothing.
    bool search(std::vector<size_t> &choice, Arguments chosen = {}) {
        size_t index = chosen.size();
        if (index == choice.size()) return call(chosen, false) == KN_OK;
        std::vector<Bytes> values = candidates(index, chosen);
        chosen.emplace_back();
        for (choice[index] = 0; choice[index] < values.size(); choice[index]++) {
            chosen.back() = values[choice[index]];
            if (search(choice, chosen)) return true;
        }
        return false;
    }

    KnStatus call(Arguments given, bool watch_outputs) {
        static const Bytes untouched(ROOM, UNWRITTEN);
        static std::vector<Bytes> outputs(16, untouched);
        std::vector<Bytes> passed = given;
        for (size_t i = 0; i < given.size(); i++) {
            const Variable &parameter = function.parameters[i];
            if (!is_pointer(parameter)) continue;
            void *pointer = given[i].empty() ? nullptr : given[i].data();
            if (pointer && parameter.name == "count" && parameter.type == "size_t *") {
                pointer = &reported_count;
            } else if (pointer && is_output(parameter)) {
                if (watch_outputs) outputs[i] = untouched;
                pointer = outputs[i].data();
            }
            passed[i] = bytes_of(pointer);
        }
        KnStatus status = function.call(passed);
        wrote = false;
        for (size_t i = 0; watch_outputs && i < given.size(); i++) {
            wrote |= value_of<void *>(passed[i]) == outputs[i].data() && outputs[i] != untouched;
        }
        if (status == KN_OK) fixture.discard(function, outputs);
        return status;
    }

    void expect_refusal(const Arguments &given, const std::string &what) {
        uint64_t checksum = fixture.checksum();
        kn_name_text(1, nullptr, 0, &reported_count);
        std::string earlier = kn_last_error();
        KnStatus status = call(given, true);
        std::string message = kn_last_error();
        refusals++;
        if (status == KN_OK) {
            complain("accepts " + what);
        } else if (status == KN_ERROR_INTERNAL || message.empty() || message == earlier) {
            complain("has no proper error for " + what + ": " + message);
        } else if (wrote || fixture.checksum() != checksum) {
            complain("changes something though it refuses " + what);
        }
    }

    void spoil(const Arguments &valid, size_t index, size_t needed) {
        const Variable &parameter = function.parameters[index];
        auto refuse = [&](const std::string &what, Bytes value, Arguments given) {
            given[index] = std::move(value);
            expect_refusal(given, "`" + parameter.name + "` " + what);
        };
        if (is_pointer(parameter) && !may_be_null(function, parameter)) refuse("null", {}, valid);
        if (parameter.name == "capacity" && needed > 0)
            refuse("short", bytes_of(needed - 1), valid);
        if (parameter.name == "size") refuse("0", bytes_of(size_t(0)), valid);
        if (is_output(parameter)) return;
        for (Fault &fault : faults_of(fixture, subject(parameter), valid[index])) {
            refuse(fault.what, fault.value, valid);
        }
        if (parameter.type == "const KnAnimator *") {
            // Any array that has an item for each animator needs a second item too.
            Arguments pair = valid;
            for (size_t i = index + 2; i < pair.size(); i++) {
                if (is_pointer(function.parameters[i]))
                    pair[i].insert(pair[i].end(), valid[i].begin(), valid[i].end());
            }
            pair[index + 1] = bytes_of(size_t(2));
            KnAnimator mixed[] = {value_of<KnAnimator>(valid[index]), fixture.stranger};
            refuse("from two worlds", bytes_of(mixed), pair);
        }
    }

    /// Options from an older header, or from a newer one with nothing new set, are not misuse.
    void try_other_headers(const std::vector<size_t> &choice, size_t index) {
        if (!ends_with(function.parameters[index].type, "Options *")) return;
        if (is_output(function.parameters[index])) return;
        const size_t current = arguments(choice)[index].size();
        const Record &record = abi().records.at(pointee(function.parameters[index].type));
        for (size_t size : {std::max(record.fields.back().offset, size_t(8)), current + 16}) {
            Arguments given = arguments(choice);
            given[index] = resized(given[index], size);
            if (call(given, false) != KN_OK)
                complain("refuses options of size " + std::to_string(size));
            fixture.renew(function.name);
        }
    }
};

} // namespace
} // namespace misuse

TEST(every_misuse_of_every_function_is_refused) {
    using namespace misuse;
    {
        Fixture fixture;
        for (const Function &function : abi().functions) Trial(fixture, function).run();
    }
    std::printf("%zu functions, %d misuses\n", abi().functions.size(), Trial::refusals);
    CHECK(abi().functions.size() > 100);
    CHECK_EQ(Trial::complaints, 0);
}

TEST(functions_without_a_status_take_misuse_too) {
    CHECK_EQ(kn_name(nullptr), KN_NAME_NONE);
    CHECK_EQ(kn_name("\xff"), KN_NAME_NONE);
    CHECK(std::strstr(kn_last_error(), "UTF-8"));
    misuse::Fixture fixture;
    misuse::Variable animator = {"KnAnimator", "animator", 0};
    for (const misuse::Fault &fault : faults_of(fixture, animator, fixture.valid(animator)[0])) {
        CHECK(!kn_animator_exists(misuse::value_of<KnAnimator>(fault.value)));
    }
}
