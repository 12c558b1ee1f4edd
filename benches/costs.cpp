// Costs that must not grow with something that has no bearing on them: `costs WORK SIZE`. Each is
// measured at two sizes.

#include "bench.h"

#include <string>
#include <vector>

namespace {

KnController load(const std::string &more, size_t frames = 8) {
    const std::string clip =
        "clips.a.grid = { size = [8, 8], count = " + std::to_string(frames) + " }\n";
    return Document("costs.toml", "format = 1\n" + clip + more).load();
}

KnAnimator alone(KnController controller) {
    KnWorld world;
    KnAnimator animator;
    check(kn_world_create(nullptr, &world));
    check(kn_animator_create(world, controller, nullptr, &animator));
    check(kn_world_update(world, 0));
    return animator;
}

/// The nanoseconds of an update of 100 sprites that are left of so many.
double shrunk(size_t count) {
    const KnController controller = load("states.a = {}");
    const KnWorld world = alone(controller).world;
    std::vector<KnAnimator> others(count - 1);
    for (size_t index = 0; index < others.size(); index++) {
        check(kn_animator_create(world, controller, nullptr, &others[index]));
        if (index % (count / 20) == 0) check(kn_world_update(world, 0.013));
    }
    for (size_t index = 0; index < others.size(); index++) {
        if ((index + 1) % (count / 100) != 0) check(kn_animator_destroy(others[index]));
    }
    const auto second = [&] {
        for (int frame = 0; frame < 60; frame++) check(kn_world_update(world, 1.0 / 60));
    };
    return best_of(50, second) / 60;
}

/// The nanoseconds of setting the parameter of that number, of which there are 30.
double setting(size_t number) {
    const auto name = [](size_t index) { return "input_" + std::to_string(index); };
    std::string parameters;
    for (size_t index = 0; index < 30; index++)
        parameters += "parameters." + name(index) + " = 0.0\n";
    const KnAnimator animator = alone(load(parameters));
    const KnName parameter = kn_name(name(number).c_str());
    const auto calls = [&] {
        for (int call = 0; call < 1000; call++) {
            const KnStatus status = kn_animator_set_float(animator, parameter, float(call));
            if (status != KN_ERROR_NOT_FOUND) check(status);
        }
    };
    return best_of(20, calls) / 1000;
}

/// The bytes of a world of one sprite, whose clip has so many frames.
double world_bytes(size_t frames) {
    const KnController controller = load("states.a = {}", frames);
    alone(controller);
    const double before = resident_bytes();
    for (int world = 0; world < 2000; world++) alone(controller);
    return (resident_bytes() - before) / 2000;
}

/// The nanoseconds of each hop from end to end of a chain of states.
double hop(size_t states) {
    const auto name = [](size_t index) { return "s" + std::to_string(index); };
    std::string text = "parameters.go = false\n", transitions = "transitions = [\n";
    for (size_t index = 0; index < states; index++) {
        text += "states." + name(index) + ".clip = 'a'\n";
        if (index > 0)
            transitions +=
                "{ from = '" + name(index - 1) + "', to = '" + name(index) + "', when = 'go' },\n";
    }
    const KnController controller = load(text + transitions + "]");
    KnAnimator animator{};
    const auto journey = [&] {
        check(kn_animator_travel(animator, KN_NAME_NONE, kn_name(name(states - 1).c_str())));
        check(kn_world_update(animator.world, 0));
    };
    return best_of(
               10, [&] { animator = alone(controller); }, journey) /
           double(states);
}

} // namespace

int main(int count, char **arguments) {
    const size_t size = count == 3 ? std::strtoul(arguments[2], nullptr, 10) : 0;
    const std::string work = size == 0 ? "" : arguments[1];
    const auto measure = work == "shrunk" && size >= 100 ? shrunk
                         : work == "setting"             ? setting
                         : work == "world"               ? world_bytes
                         : work == "hop"                 ? hop
                                                         : nullptr;
    if (measure == nullptr) {
        std::fprintf(stderr, "usage: costs shrunk|setting|world|hop SIZE\n");
        return 2;
    }
    std::printf("%.2f\n", measure(size));
}
