// Reloading under a crowd: `reload KIND WAY COUNT SHARED_FOLDER`. Prints the milliseconds of the
// update that takes up an edited document. The best of five edits counts.

#include "bench.h"

#include <sstream>
#include <string>
#include <vector>

namespace {

std::string read(const std::string &path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

/// Each edit adds a state that plays `clip`. For the long way it adds a parameter too, so that
/// every animator goes through a save.
double stall(const std::string &path, const std::string &clip, bool is_long, size_t count) {
    const std::string original = read(path);
    Document document(path, original);
    const KnController controller = document.load();
    KnWorld world;
    check(kn_world_create(nullptr, &world));
    for (size_t index = 0; index < count; index++) {
        KnAnimator animator;
        check(kn_animator_create(world, controller, nullptr, &animator));
        if (index % 500 == 0) check(kn_world_update(world, 0.013));
    }
    int edits = 0;
    const auto edit = [&] {
        check(kn_world_update(world, 1.0 / 60));
        const std::string name = "a" + std::to_string(edits++);
        const std::string parameter = is_long ? "[parameters." + name + "]\ndefault = 0\n" : "";
        Document edited(path,
                        original + "\n[states." + name + "]\nclip = '" + clip + "'\n" + parameter);
        check(kn_controller_reload(controller, edited.options()));
    };
    return best_of(5, edit, [&] { check(kn_world_update(world, 1.0 / 60)); }) / 1e6;
}

} // namespace

int main(int count, char **arguments) {
    const size_t size = count == 5 ? std::strtoul(arguments[3], nullptr, 10) : 0;
    const std::string kind = size == 0 ? "" : arguments[1];
    if (kind != "sprites" && kind != "skeletons") {
        std::fprintf(stderr, "usage: reload sprites|skeletons short|long COUNT SHARED_FOLDER\n");
        return 2;
    }
    const std::string shared = arguments[4];
    const bool is_long = std::string(arguments[2]) == "long";
    std::printf("%.2f\n",
                kind == "sprites"
                    ? stall(shared + "/scenarios/platformer.toml", "idle", is_long, size)
                    : stall(shared + "/bench/humanoid/crowd.toml", "walk", is_long, size));
}
