// Every byte of the library's comes from the host's allocator: here an arena, so that glibc's heap
// must not grow while a baked file is loaded and played. It takes that file and a source file.

#include <kineo.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(holds) ((holds) ? (void)0 : fail(__LINE__))

static unsigned char arena[64 << 20];
static size_t used, held;

static void fail(int line) {
    printf("line %d fails; the last error is: %s\n", line, kn_last_error());
    exit(1);
}

/// Each block has its size just before it, to check what the library gives back.
static void *allocate(void *context, size_t size, size_t alignment) {
    uintptr_t start = (uintptr_t)context + used + sizeof size;
    start += (alignment - start % alignment) % alignment;
    used = start + size - (uintptr_t)context;
    REQUIRE(size > 0 && used <= sizeof arena);
    memcpy((char *)start - sizeof size, &size, sizeof size);
    memset((void *)start, 0xa5, size);
    held += size;
    return (void *)start;
}

static void deallocate(void *context, void *memory, size_t size, size_t alignment) {
    REQUIRE((uintptr_t)memory - (uintptr_t)context < used && (uintptr_t)memory % alignment == 0);
    REQUIRE(memcmp((char *)memory - sizeof size, &size, sizeof size) == 0);
    held -= size;
}

/// Loads and plays all of a baked file, and gives what the library says that it holds.
static size_t play(const char *path, size_t *most) {
    KnController controllers[8];
    KnWorld world;
    KnMemory memory;
    size_t count, said = 0;
    REQUIRE(kn_controller_load_all(path, NULL, controllers, 8, &count) == KN_OK && count == 1);
    REQUIRE(kn_world_create(NULL, &world) == KN_OK);
    for (int i = 0; i < 500; i++) {
        KnAnimator animator;
        REQUIRE(kn_animator_create(world, controllers[0], NULL, &animator) == KN_OK);
    }
    REQUIRE(kn_world_update(world, 0.5) == KN_OK);
    REQUIRE(kn_controller_memory(controllers[0], &memory) == KN_OK);
    said += (size_t)memory.total;
    REQUIRE(kn_world_memory(world, &memory) == KN_OK);
    said += (size_t)memory.total;
    *most = held;
    REQUIRE(kn_world_destroy(world) == KN_OK && kn_controller_release(controllers[0]) == KN_OK);
    return said;
}

int main(int argc, char **argv) {
    KnAllocatorOptions options;
    KnController controller;
    size_t most;
    REQUIRE(argc == 3 && kn_allocator_options_init(&options, sizeof options) == KN_OK);
    options.allocate = allocate;
    options.deallocate = deallocate;
    options.context = arena;
    REQUIRE(kn_set_allocator(&options) == KN_OK);
    REQUIRE(kn_set_allocator(&options) == KN_ERROR_INVALID_STATE);

    // glibc keeps a little for each of a thread's destructors.
    size_t system = mallinfo2().uordblks, said = play(argv[1], &most), kept = held;
    REQUIRE(mallinfo2().uordblks - system < 2048 && mallinfo2().hblkhd == 0);
    printf("it holds %zu bytes, says %zu, and keeps %zu\n", most, said, kept);
    REQUIRE(said <= most && said > (most - kept) / 10 * 9);
    for (int i = 0; i < 5; i++) play(argv[1], &most);
    REQUIRE(held <= kept + kept / 4);

    REQUIRE(kn_controller_load(argv[2], &controller) == KN_ERROR_UNSUPPORTED);
    REQUIRE(strstr(kn_last_error(), "bake it first"));
    return 0;
}
