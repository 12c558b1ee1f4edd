// The ways in which a value can be wrong, by its type.

#pragma once

#include "fixture.hpp"

namespace misuse {

struct Fault {
    std::string what;
    Bytes value;
};

/// Copies of a valid value, each with one thing wrong. A record has every fault of every field.
std::vector<Fault> faults_of(const Fixture &fixture, const Variable &variable, const Bytes &valid);

} // namespace misuse
