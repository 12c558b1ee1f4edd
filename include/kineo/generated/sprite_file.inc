// Generated from bindings/c/src by `cargo xtask generate`.

/// Loads a sprite file, whatever its extension, with the default import options.
static Result<SpriteFile> load(const char *path, const LoadOptions &options = {});

/// Reads what a sprite file holds.
Result<KnSpriteFileInfo> info() const;

/// Copies out one of the load's warnings.
Result<std::string> warning(uint32_t index) const;

/// Lists the frames.
List<KnFrame> frames(Output<KnFrame> out) const;

/// Looks up a region by name. A file extension on the name is optional.
Result<KnRegion> region(const char *name) const;

/// Lists the tags.
List<KnTag> tags(Output<KnTag> out) const;

/// Lists all the slices, as they are on one frame.
List<KnSlice> slices(uint32_t frame, Output<KnSlice> out) const;

/// Lists the user properties of the tag or the slice that has that index.
List<KnUserProperty> properties(KnUserDataOwner owner, uint32_t index,
                                Output<KnUserProperty> out) const;

/// The memory that a sprite file holds, with its sheet.
Result<KnMemory> memory() const;
