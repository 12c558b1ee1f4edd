// Generated from bindings/c/src by `cargo xtask generate`.

/// Reads one playback.
Result<KnPlaybackInfo> info() const;

/// How many plays under the name are on the layer or in its queue, and have not finished. They end
/// in the order in which they were asked for, so this tells a binding which event ends the latest.
Result<uint32_t> pending() const;

/// Pauses or resumes a playback.
Status set_paused(bool paused) const;

/// Interrupts and rewinds a playback. It shows its first frame until it is resumed or played.
Status stop() const;

/// Plays it again from its start.
Status restart() const;

/// Interrupts a playback, and takes it off the layer over a fade of that many seconds.
Status remove(double fade = 0) const;

/// Takes its weight to a value from 0 to 1, over a fade of that many seconds.
Status set_weight(float weight, double fade = 0) const;

/// Sets its speed, which may be 0 or negative.
Status set_speed(float speed) const;

/// Sets its speed to that at which it shows `fps` frames a second.
Status set_fps(float fps) const;

/// Sets what it does at its end: whether it loops, for one.
Status set_mode(KnPlayMode mode) const;

/// Sets its time, normalised time or frame. Nothing that is skipped fires, and there is no root
/// motion.
Status seek(KnSeekUnit unit, double position) const;

/// Goes to the start of one of its clip's sections now.
Status jump_to_section(Name section) const;

/// Says which section follows one of its clip's, in place of the document's `next`. With no name,
/// it plays on from there.
Status set_next_section(Name section, Name next = {}) const;
