// Generated from bindings/c/src by `cargo xtask generate`.

/// The batch form of `Animator::set_parameter`: any parameters of any animators, in order.
inline Status set_parameters(Span<const KnParameterChange> changes);

/// Offers every world of this process to the editor, which lists the game under `name`. It listens
/// on loopback, and answers only those who have read its key from a file that is this user's alone.
/// Each update then sends and takes what it can without waiting. `KN_ERROR_IO` if it cannot listen
/// or write that file, and `KN_ERROR_UNSUPPORTED` in the runtime alone.
inline Status offer_to_editor(const char *name);

/// Takes the offer back, if there is one, and lets go of any editor.
inline Status withdraw_from_editor();
