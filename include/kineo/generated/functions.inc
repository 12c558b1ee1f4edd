// Generated from bindings/c/src by `cargo xtask generate`.

/// The batch form of `Animator::set_parameter`: any parameters of any animators, in order.
inline Status set_parameters(Span<const KnParameterChange> changes);
