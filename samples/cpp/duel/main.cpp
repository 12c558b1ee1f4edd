// Two peers play one fight. Each hears of the other's buttons some ticks late, guesses until then,
// and rolls back to what is known. Run it from the repository's root.

#include "fight.hpp"

namespace {

constexpr int TICKS = 260;

/// What a player presses on a tick.
Button pressed(size_t player, int tick) {
    if (player == 0 && tick == 5) return Button::CAST;
    if (player == 0) return tick == 100 || tick == 107 ? Button::SLASH : Button::NONE;
    if (tick == 180) return Button::GRAB;
    return tick >= 60 && tick < 82 ? Button::WALK : Button::NONE;
}

class Peer {
public:
    Peer(size_t its_player, int its_delay, KnController controller)
        : fight(world, controller), known(fight), player(its_player), delay(its_delay) {
        require(world.take_snapshot(snapshot));
    }

    /// Plays a tick. The other peer's buttons have arrived for all but the last `delay`.
    void play(int now) {
        require(world.restore_snapshot(snapshot));
        fight = known;
        fight.narrates = player == 0;
        for (; known_ticks <= now - delay && known_ticks < TICKS; known_ticks++) {
            fight.tick({pressed(0, known_ticks), pressed(1, known_ticks)});
            checksums.push_back(require(world.checksum()));
        }
        fight.narrates = false;
        require(world.take_snapshot(snapshot));
        known = fight;
        for (int tick = known_ticks; tick <= now && tick < TICKS; tick++) {
            std::array<Button, 2> buttons;
            buttons[player] = pressed(player, tick);
            // The guess is that the other goes on doing what was last heard of.
            buttons[1 - player] = pressed(1 - player, known_ticks - 1);
            wrong_guesses += buttons[1 - player] != pressed(1 - player, tick);
            fight.tick(buttons);
        }
    }

    kineo::World world = require(kineo::World::create());
    Fight fight;
    /// One for each tick whose buttons are all known.
    std::vector<uint64_t> checksums;
    int wrong_guesses = 0;

private:
    kineo::Snapshot snapshot = require(kineo::Snapshot::create());
    Fight known;
    size_t player;
    int delay, known_ticks = 0;
};

} // namespace

int main() {
    kineo::Controller controller = require(kineo::Controller::load("samples/assets/duel.toml"));
    Peer first(0, 3, controller), second(1, 7, controller);
    for (int now = 0; now < TICKS + 7; now++) {
        first.play(now);
        second.play(now);
    }
    if (first.checksums != second.checksums) {
        std::printf("desync\n%s\n%s", require(first.world.dump()).c_str(),
                    require(second.world.dump()).c_str());
        return 1;
    }
    std::printf("in step for %zu ticks, after %d wrong guesses\n", first.checksums.size(),
                first.wrong_guesses + second.wrong_guesses);
}
