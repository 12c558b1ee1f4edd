#include "abi.hpp"

#include <cstddef>
#include <utility>

namespace misuse {
namespace {

template <class... Parameters, size_t... Index>
KnStatus spread(KnStatus (*function)(Parameters...), const std::vector<Bytes> &arguments,
                std::index_sequence<Index...>) {
    return function(value_of<Parameters>(arguments[Index])...);
}

template <class... Parameters>
KnStatus call(KnStatus (*function)(Parameters...), const std::vector<Bytes> &arguments) {
    return spread(function, arguments, std::index_sequence_for<Parameters...>{});
}

Abi describe() {
    Abi all;
#define ALIAS(name, type) all.aliases[#name] = type;
#define RECORD(name) all.records[#name].size = sizeof(name);
#define FIELD(record, type, name)                                                                  \
    all.records[#record].fields.push_back({type, #name, offsetof(record, name)});
#define FUNCTION(name)                                                                             \
    all.functions.push_back(                                                                       \
        {#name, [](const std::vector<Bytes> &it) { return call(name, it); }, {}});
#define PARAMETER(type, name) all.functions.back().parameters.push_back({type, #name, 0});
#include "abi.inc"
    return all;
}

} // namespace

bool Abi::is_handle(const std::string &type) const {
    auto record = records.find(type);
    return record != records.end() && record->second.fields.back().name == "id";
}

bool Abi::is_enum(const std::string &type) const {
    auto alias = aliases.find(type);
    return alias != aliases.end() && alias->second == "uint32_t";
}

const Abi &abi() {
    static const Abi all = describe();
    return all;
}

} // namespace misuse
