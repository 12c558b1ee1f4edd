// Generated from bindings/c/src by `cargo xtask generate`.

/// Whether anything still uses the sheet. If not, `kn_last_error` says so.
bool exists() const;

/// Lists a sheet's pages.
List<KnPage> pages(Output<KnPage> out) const;

/// Copies out a page as RGBA8, row by row from the top. A page that has no pixels gives
/// `KN_ERROR_INVALID_STATE`.
List<uint8_t> pixels(uint32_t page, KnAlpha alpha, Output<uint8_t> out) const;

/// Copies out the path of the image that a page is or should be, for a host that loads its own
/// textures. It is empty for a page that Kineo packed, and for a grid with no image.
Result<std::string> path(uint32_t page) const;
