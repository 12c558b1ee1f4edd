// The ABI as data, which `cargo xtask test cpp` derives from kineo.h.

#pragma once

#include <kineo.h>

#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace misuse {

/// A value of any type.
using Bytes = std::vector<unsigned char>;

template <class T> Bytes bytes_of(const T &value) {
    Bytes bytes(sizeof value);
    std::memcpy(bytes.data(), &value, sizeof value);
    return bytes;
}

template <class T> T value_of(const Bytes &bytes) {
    T value{};
    std::memcpy(&value, bytes.data(), bytes.size() < sizeof value ? bytes.size() : sizeof value);
    return value;
}

/// Options that say that they have another size. If that is plausible they do, with zeros added.
inline Bytes resized(Bytes options, size_t size) {
    if (size >= sizeof(uint32_t) && size < 4096) options.resize(size);
    uint32_t claimed = static_cast<uint32_t>(size);
    std::memcpy(options.data(), &claimed, sizeof claimed);
    return options;
}

/// A parameter or a field.
struct Variable {
    std::string type;
    std::string name;
    size_t offset;
};

struct Function {
    std::string name;
    KnStatus (*call)(const std::vector<Bytes> &arguments);
    std::vector<Variable> parameters;
};

struct Record {
    size_t size;
    std::vector<Variable> fields;
};

struct Abi {
    /// Those that return a status.
    std::vector<Function> functions;
    std::map<std::string, Record> records;
    std::map<std::string, std::string> aliases;

    bool is_handle(const std::string &type) const;
    bool is_enum(const std::string &type) const;
};

const Abi &abi();

inline bool starts_with(const std::string &text, const std::string &start) {
    return text.compare(0, start.size(), start) == 0;
}

inline bool ends_with(const std::string &text, const std::string &end) {
    return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

/// `T`, given `T *` or `const T *`.
inline std::string pointee(const std::string &type) {
    size_t start = starts_with(type, "const ") ? 6 : 0;
    return type.substr(start, type.size() - 2 - start);
}

} // namespace misuse
