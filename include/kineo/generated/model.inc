// Generated from bindings/c/src by `cargo xtask generate`.

/// Loads the skeleton and meshes of a glTF, GLB or FBX file, whatever its extension. A missing
/// image is only a warning. To play the file's clips, load it as a controller.
static Result<Model> load(const char *path, const LoadOptions &options = {});

/// Counts a model's parts.
Result<KnModelInfo> info() const;

/// Copies out one of the load's warnings.
Result<std::string> warning(uint32_t index) const;

/// Lists the joints in the order of a pose, parents first.
List<KnJoint> joints(Output<KnJoint> out) const;

/// Lists the morph targets in the order of a pose's weights.
List<KnMorphTarget> morph_targets(Output<KnMorphTarget> out) const;

/// Lists a skin's joints in the order of its skinning matrices.
List<KnSkinJoint> skin(uint32_t skin, Output<KnSkinJoint> out) const;

/// Lists the meshes.
List<KnMesh> meshes(Output<KnMesh> out) const;

/// Copies out a mesh's vertices.
List<KnVertex> vertices(uint32_t mesh, Output<KnVertex> out) const;

/// Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.
List<uint32_t> indices(uint32_t mesh, Output<uint32_t> out) const;

/// Copies out an offset for each vertex of a mesh. `target` counts from 0 within the mesh.
List<KnMorphOffset> morph_offsets(uint32_t mesh, uint32_t target, Output<KnMorphOffset> out) const;

/// Lists the base-colour images.
List<KnImage> images(Output<KnImage> out) const;

/// Decodes an image to rows of sRGB RGBA bytes, from the top, with straight alpha.
/// `KN_ERROR_UNSUPPORTED` unless it is a PNG: decode others from `Model::image_file`.
List<uint8_t> image_pixels(uint32_t image, Output<uint8_t> out) const;

/// Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.
List<uint8_t> image_file(uint32_t image, Output<uint8_t> out) const;

/// Finds what each of an engine's nodes follows: by name, whatever prefix it has and however Godot
/// or Stride rewrote it, and then by its place at rest.
List<KnNodeLink> match_nodes(Span<const KnHostNode> nodes, Output<KnNodeLink> out,
                             const NodeOptions &options = {}) const;

/// The memory that a model holds.
Result<KnMemory> memory() const;

/// Writes a model file of some joints, which come in any order and each have a name of their own.
/// `KN_ERROR_NOT_FOUND` if a clip moves a joint or a morph target that is not given.
static List<uint8_t> write(Span<const KnHostNode> joints, Output<uint8_t> out,
                           const ModelOptions &options = {});
