// Generated from bindings/c/src by `cargo xtask generate`.

/// Makes a clip of `duration` seconds with no tracks.
static Result<Clip> create(const char *name, double duration);

/// Makes a clip of a grid's cells, on a texture of the host's own until `Clip::set_image` gives it
/// another. At 0 `fps` it holds its frame.
static Result<Clip> create_grid(const char *name, const KnGrid &grid, double fps);

/// Reads what a draft is like.
Result<KnClipInfo> info() const;

/// Renames a draft.
Status set_name(const char *name);

/// Sets the order of play and the number of passes, where 0 is no count.
Status set_direction(KnDirection direction, uint32_t repeat = 0);

/// Cuts the frames from another grid. With another count, they take the clip's mean rate.
Status set_grid(const KnGrid &grid);

/// Puts a grid clip on one of a controller's PNG sources: the one that `image` names, or with null
/// the first. `KN_ERROR_INVALID_STATE` if the clip is no grid.
Status set_image(KnController controller, const char *image = nullptr);

/// Gives every frame the same duration. `KN_ERROR_INVALID_STATE` if the clip has no frames.
Status set_fps(double fps);

/// Adds an event at `time` seconds. `value` may be null, for none.
Status add_event(const char *name, double time, const KnValue &value = {});

/// Adds an event that fires on entering a frame. `value` may be null, for none.
Status add_frame_event(const char *name, uint32_t frame, const KnValue &value = {});

/// Adds a window from one time up to another, in seconds.
Status add_window(const char *name, double from, double to);

/// Adds a window over the frames from `first` to `last`, both included.
Status add_frame_window(const char *name, uint32_t first, uint32_t last);

/// Animates the host's value at `path`, in place of any track that it had. `KN_ERROR_WRONG_TYPE`
/// unless the keys are all of one kind.
Status set_property_track(const char *path, KnInterpolation interpolation, Span<const KnKey> keys);

/// Animates a part of a joint, in place of any track that it had. The joint is looked for when the
/// clip is added to an animator.
Status set_joint_track(const char *joint, KnJointPart part, KnInterpolation interpolation,
                       Span<const KnKey> keys);

/// Animates the weight of every morph target of that name with `KN_VALUE_NUMBER` keys, in place of
/// any track that it had. The target is looked for when the clip is added to an animator.
Status set_morph_track(const char *target, KnInterpolation interpolation, Span<const KnKey> keys);
