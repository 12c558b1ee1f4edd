// Generated from bindings/c/src by `cargo xtask generate`.

/// Makes an empty snapshot.
static Result<Snapshot> create();

/// The world's tick when the snapshot was taken. `KN_ERROR_INVALID_STATE` if it never was.
Result<uint64_t> tick() const;

/// The memory that a snapshot holds, without its controllers'.
Result<KnMemory> memory() const;
