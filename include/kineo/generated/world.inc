// Generated from bindings/c/src by `cargo xtask generate`.

/// Makes an empty world.
static Result<World> create(const WorldOptions &options = {});

/// Moves every animator on by `dt` seconds, which may be 0 but not negative. One long update gives
/// the same states and events as many short ones.
Status update(double dt);

/// Begins an update as `World::update` would do it, for the host's own threads to share, and gives
/// the number of its jobs: one for each 1,024 animators. Until `World::end_update`, any call on the
/// world or its animators but `World::run_job` and `kn_world_destroy` gives
/// `KN_ERROR_INVALID_STATE`.
Result<uint32_t> begin_update(double dt) const;

/// Does one job of the update that has begun, on any thread and in any order. It returns at once if
/// that job has been begun, so each thread may simply go through them all; or if no update has.
Status run_job(uint32_t job);

/// Waits for the jobs that are running, does those that are left, and lists the events. The result
/// is that of `World::update` to the bit. If no update has begun, it does nothing.
Status end_update();

/// Sets what multiplies every `dt`: 0 or more.
Status set_time_scale(float scale);

/// Stops or restarts the world's time. While it is stopped, an update has a `dt` of 0.
Status set_paused(bool paused);

/// Reads where a world is.
Result<KnWorldInfo> info() const;

/// Adds an animator to a world, which owns it. Its first frame and pose can be read at once, and
/// its first update starts with `KN_EVENT_ENTER`.
Result<Animator> create_animator(KnController controller, const AnimatorOptions &options = {});

/// Lists a world's animators, in the order of their events.
List<KnAnimator> animators(Output<KnAnimator> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnAnimator> animators();

/// Lists the last update's events, after those that the host caused before it. Animators come in a
/// fixed order, and each one's events in order of time. Reading does not consume them.
List<KnEvent> events(Output<KnEvent> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnEvent> events();

/// Lists the properties of every animator.
List<KnProperty> properties(Output<KnProperty> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnProperty> properties();

/// Lists the properties of every animator to which the last update gave another value.
List<KnProperty> changed_properties(Output<KnProperty> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnProperty> changed_properties();

/// Lists every sprite in drawing order: by rising depth, then by animator, and within an animator
/// from the back.
List<KnSprite> sprites(Output<KnSprite> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnSprite> sprites();

/// Lists all the sprites of each animator whose picture the last update changed, or that the host
/// changed before it; in order of animator, whatever their depth. One that has been left with none
/// gives a blank sprite whose `count` is 0. A destroyed animator is not listed.
List<KnSprite> changed_sprites(Output<KnSprite> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnSprite> changed_sprites();

/// Lists every active hitbox, in order of animator. In a clip that has a window of its name, one is
/// active while that is open; if only other clips do, where it was keyed in this clip. An empty one
/// never is. One that came and went within the last update is listed too, once.
List<KnHitbox> hitboxes(Output<KnHitbox> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnHitbox> hitboxes();

/// Lists what `World::sprites` does, in the same order, in a fifth of the room.
List<KnSpriteInstance> sprite_instances(Output<KnSpriteInstance> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnSpriteInstance> sprite_instances();

/// Cuts the list of `World::sprite_instances` or `World::sprites` wherever the page or the blend
/// mode changes. A host that draws from one page in one mode can do without it.
List<KnSpriteRun> sprite_runs(Output<KnSpriteRun> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnSpriteRun> sprite_runs();

/// Sets how a world turns trauma into shake.
Status set_shake_options(const ShakeOptions &options);

/// Reads how a world turns trauma into shake.
Result<ShakeOptions> shake_options() const;

/// Adds from 0 to 1 to a world's trauma, which stops at 1 and dies away with the world's time.
Status add_trauma(float amount);

/// Reads what to add to the camera now.
Result<KnShake> shake() const;

/// A copy of a model whose skeleton, skins and meshes are in a world's axes, to go with its poses.
Result<Model> convert_model(KnModel model) const;

/// Copies a world into a snapshot. One that is used again allocates only to grow.
Status take_snapshot(KnSnapshot snapshot) const;

/// Makes a world what it was. Animators destroyed since are back. Those created since are gone, and
/// their handles may be issued again, so roll back your copies too. There are no events until the
/// next update. `KN_ERROR_INVALID_STATE` if the snapshot was never taken, and
/// `KN_ERROR_INVALID_HANDLE` if it is another world's.
Status restore_snapshot(KnSnapshot snapshot);

/// Writes all that the checksum covers, with a line for each value, for two peers to compare. The
/// layout may change between versions.
Result<std::string> dump() const;

/// Starts or ends a sync test, which is slow. Each update is then played twice from one state. And
/// when the host restores a snapshot and plays one of the last 64 updates again, the result is
/// compared with the first: so the host must give it the same inputs.
Status set_sync_test(bool testing);

/// Names the update, the animator and the field in which a sync test first found a difference. The
/// text is empty if it has found none.
Result<std::string> desync() const;

/// A number that is equal on two worlds whose logic is in step, on any platform. It leaves out user
/// data and what is only for the eye, in which peers may differ: IK targets, ground, joint
/// overrides, levels of detail, tints, depths, flashes, squashes and camera shake.
Result<uint64_t> checksum() const;

/// Saves every animator, the world's time, and the events that the host has caused since the last
/// update.
List<uint8_t> save(Output<uint8_t> out) const;

/// Lists what could not be kept by the last load, or by the last update if it took up a reload. The
/// next load or update clears the list.
List<KnReset> resets(Output<KnReset> out) const;

/// The same, in storage that this object keeps until it is next asked for.
List<KnReset> resets();

/// The memory that a world holds, without its controllers'.
Result<KnMemory> memory() const;

private:
std::vector<KnAnimator> animators_;
std::vector<KnEvent> events_;
std::vector<KnProperty> properties_;
std::vector<KnProperty> changed_properties_;
std::vector<KnSprite> sprites_;
std::vector<KnSprite> changed_sprites_;
std::vector<KnHitbox> hitboxes_;
std::vector<KnSpriteInstance> sprite_instances_;
std::vector<KnSpriteRun> sprite_runs_;
std::vector<KnReset> resets_;
