// The milliseconds that it takes to load a document with the sources that are given.

#include "bench.h"

#include <string>

int main(int count, char **arguments) {
    if (count != 3) {
        std::fprintf(stderr, "usage: retarget FOLDER SOURCES\n");
        return 2;
    }
    const std::string path = std::string(arguments[1]) + "/retarget.toml";
    const std::string text = std::string("format = 1\nsource = ") + arguments[2];
    const KnFile file{path.c_str(), reinterpret_cast<const uint8_t *>(text.data()), text.size()};
    KnLoadOptions options;
    check(kn_load_options_init(&options, sizeof options));
    options.files = &file;
    options.file_count = 1;
    // Each load is let go of, or the next would share its clips.
    const auto load = [&] {
        KnController controller;
        check(kn_controller_load_with(path.c_str(), &options, &controller));
        check(kn_controller_release(controller));
    };
    std::printf("%.2f\n", best_of(5, load) / 1e6);
}
