// Names, the version, options and output buffers behave as the top of kineo.h says.

#include "harness.h"

TEST(the_library_is_as_new_as_its_header) { CHECK_EQ(kn_version(), KN_VERSION); }

TEST(a_name_is_the_fnv_1a_hash_of_its_text) {
    CHECK_EQ(kn_name("foobar"), 0x85944171f73967e8u);
    CHECK_EQ(kn_name(NULL), KN_NAME_NONE);
}

TEST(a_registered_name_can_be_read_back) {
    KnName name;
    char text[8] = "xxxxxxx";
    size_t count = 0;
    FAILS(kn_name_text(kn_name("épée"), text, sizeof text, &count), KN_ERROR_NOT_FOUND, "name");
    OK(kn_name_register("épée", &name));
    CHECK_EQ(name, kn_name("épée"));
    FAILS(kn_name_text(name, text, 6, &count), KN_ERROR_BUFFER_TOO_SMALL, "7");
    CHECK_EQ(count, 7);
    CHECK_TEXT(text, "xxxxxxx");
    OK(kn_name_text(name, text, count, &count));
    CHECK_TEXT(text, "épée");
    FAILS(kn_name_register("\xff", &name), KN_ERROR_INVALID_ARGUMENT, "UTF-8");
}

TEST(options_are_filled_up_to_the_size_given) {
    struct {
        KnLoadOptions options;
        uint64_t newer_field;
    } newer;
    memset(&newer, 0xff, sizeof newer);
    OK(kn_load_options_init(&newer.options, sizeof newer.options));
    CHECK_EQ(newer.options.size, sizeof newer.options);
    CHECK_EQ(newer.newer_field, UINT64_MAX);
    OK(kn_load_options_init(&newer.options, sizeof newer));
    CHECK_EQ(newer.newer_field, 0);
    FAILS(kn_load_options_init(&newer.options, 0), KN_ERROR_INVALID_ARGUMENT, "size");
}

TEST(options_may_end_at_any_field_and_nowhere_else) {
    KnPlayOptions options;
    memset(&options, 0, sizeof options);
    // An older header's struct need not be as strictly aligned as today's.
    OK(kn_play_options_init(&options, offsetof(KnPlayOptions, speed)));
    CHECK(options.weight == 1 && options.speed == 0);
    FAILS(kn_play_options_init(&options, offsetof(KnPlayOptions, fade) + 4),
          KN_ERROR_INVALID_ARGUMENT, "size");
    KnFlashOptions flash;
    FAILS(kn_flash_options_init(&flash, offsetof(KnFlashOptions, color) + 8),
          KN_ERROR_INVALID_ARGUMENT, "size");
}
