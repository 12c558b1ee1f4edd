#include "faults.hpp"

#include <algorithm>
#include <limits>

namespace misuse {
namespace {

template <class T> std::vector<Fault> number_faults(const std::string &name) {
    using Limits = std::numeric_limits<T>;
    std::vector<Fault> faults = {{"NaN", bytes_of(Limits::quiet_NaN())},
                                 {"infinite", bytes_of(Limits::infinity())},
                                 {"minus infinity", bytes_of(-Limits::infinity())}};
    if (name == "dt") faults.push_back({"negative", bytes_of(T(-0.01))});
    return faults;
}

std::vector<Fault> handle_faults(const Fixture &fixture, const std::string &type, Bytes valid) {
    // A handle's own id is its last field.
    auto id = valid.end() - sizeof(uint64_t);
    uint64_t own = value_of<uint64_t>(Bytes(id, valid.end()));
    std::vector<Fault> faults = {{"null", Bytes(valid.size())}, {"stale", fixture.stale(type)}};
    auto add = [&](const std::string &what, uint64_t other) {
        std::copy_n(bytes_of(other).begin(), sizeof other, id);
        faults.push_back({what, valid});
    };
    add("all ones", UINT64_MAX);
    add("a small number", 1);
    add("of a forged slot", own | 0x7fff00);
    add("of a forged generation", own ^ uint64_t(0x4000) << 32);
    add("of an even generation", own ^ uint64_t(1) << 32);
    for (const auto &[other, record] : abi().records) {
        if (other == type || !abi().is_handle(other)) continue;
        Bytes handle = fixture.valid({other, "", 0}).at(0);
        add("a " + other, value_of<uint64_t>(Bytes(handle.end() - sizeof own, handle.end())));
    }
    if (type == "KnAnimator") {
        faults.push_back({"in the wrong world", bytes_of(KnAnimator{fixture.empty_world, own})});
    }
    return faults;
}

std::vector<Fault> options_faults(const Bytes &valid) {
    std::vector<Fault> faults;
    for (size_t size : {size_t(0), valid.size() - 1, size_t(1) << 30}) {
        faults.push_back({"of size " + std::to_string(size), resized(valid, size)});
    }
    faults.push_back(
        {"from a newer header, with a new option set", resized(valid, valid.size() + 8)});
    faults.back().value.back() = 1;
    return faults;
}

} // namespace

std::vector<Fault> faults_of(const Fixture &fixture, const Variable &variable, const Bytes &valid) {
    const std::string &type = variable.type;
    // Only an array's first number is used by every kind of value.
    if (type == "float" || starts_with(type, "float[")) return number_faults<float>(variable.name);
    if (variable.name == "reserved") return {{"set", {1}}};
    if (type == "double") return number_faults<double>(variable.name);
    if (type == "char") return {{"not UTF-8", {'a', 0xff, 0xfe, 0}}};
    if (type == "const char *") return {{"not UTF-8", bytes_of<const char *>("a\xff\xfe")}};
    if (abi().is_handle(type)) return handle_faults(fixture, type, valid);
    if (abi().is_enum(type)) return {{"unknown", bytes_of<uint32_t>(1u << 30)}};

    auto record = abi().records.find(type);
    if (record == abi().records.end()) return {};
    std::vector<Fault> faults;
    if (ends_with(type, "Options")) faults = options_faults(valid);
    const std::vector<Variable> &fields = record->second.fields;
    for (size_t i = 0; i < fields.size(); i++) {
        size_t end = i + 1 < fields.size() ? fields[i + 1].offset : valid.size();
        Bytes part(valid.data() + fields[i].offset, valid.data() + end);
        for (const Fault &fault : faults_of(fixture, fields[i], part)) {
            faults.push_back({"with `" + fields[i].name + "` " + fault.what, valid});
            std::copy(fault.value.begin(), fault.value.end(),
                      &faults.back().value[fields[i].offset]);
        }
    }
    return faults;
}

} // namespace misuse
