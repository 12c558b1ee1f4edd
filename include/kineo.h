// Kineo: an animation runtime for sprites and skeletons. This header is its C reference.
//
// The host sets parameters and calls update. It then pulls events, sprites or poses, and draws.
//
//     KnWorld world;  KnController hero;  KnAnimator player;
//     kn_world_create(NULL, &world);
//     if (kn_controller_load("hero.toml", &hero) != KN_OK) puts(kn_last_error());
//     kn_animator_create(world, hero, NULL, &player);
//
//     kn_animator_set_float(player, kn_name("speed"), 0.7f);
//     kn_world_update(world, 1.0 / 60);
//     kn_world_events(world, events, capacity, &count);
//
// These rules hold for every function, and are not repeated at each.
//
// Units. Time is in seconds and angles are in radians. Sprites are in pixels, with y down.
// Skeletons are in metres, right-handed, with y up. Text is UTF-8 and ends with a NUL.
//
// Errors. A call that can fail returns a `KnStatus`, and `kn_last_error` names the cause. A call
// that fails changes nothing. A null pointer, an unknown enum, text that is not UTF-8 and a number
// that is not finite give `KN_ERROR_INVALID_ARGUMENT`.
//
// Handles. They are passed by value, and all zeros is the null handle. One that is null, stale,
// forged or of another kind gives `KN_ERROR_INVALID_HANDLE`. Destroy what you create, and release
// what you load. An asset belongs to no world, and may be released while it is in use.
//
// Memory. The library copies what it needs of its arguments, and keeps no pointer. A list goes to
// a buffer of the caller's, with room for `capacity` items, and `count` is set to its length. If it
// does not fit, the call sets only `count` and gives `KN_ERROR_BUFFER_TOO_SMALL`; so a null buffer
// with a capacity of 0 asks for the length. For text, `count` includes the NUL. A buffer is never
// read and needs no alignment, so it may be mapped GPU memory.
//
// Options. Fill a struct with its `_init` function, then change what you need. NULL in place of
// the struct means the defaults.
//
// Threads. Any call is safe from any thread, and the library starts none. Calls that read a world
// run side by side, and one that changes it runs alone. Worlds do not wait for each other.
//
// Versions. The ABI only grows: a program works with any library as new as its header.
//
// Contents
//
// - Errors and the version
// - Names
// - Vectors, rotations and matrices
// - Values
// - Where files come from
// - Models: skeletons, skins, meshes and images

// Generated from src/ffi by `cargo xtask generate`. SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef KINEO_H
#define KINEO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// Errors and the version
// =================================================================================================

/// The version of this header: major * 1000000 + minor * 1000 + patch.
#define KN_VERSION 1000

/// The version of the library, in the form of `KN_VERSION`. Refuse one that is lower.
uint32_t kn_version(void);

/// How a call ended. Later versions may add errors.
typedef int32_t KnStatus;
/// The call did its work.
#define KN_OK 0
/// A pointer is null, or a value is out of range or not finite.
#define KN_ERROR_INVALID_ARGUMENT 1
/// A handle is null, stale, forged, of another kind or from another world.
#define KN_ERROR_INVALID_HANDLE 2
/// No state, clip, parameter or the like has that name.
#define KN_ERROR_NOT_FOUND 3
/// A parameter or value is of another type.
#define KN_ERROR_WRONG_TYPE 4
/// The call does not apply to its subject as it is now.
#define KN_ERROR_INVALID_STATE 5
/// The buffer cannot hold the output. `count` says how much it must hold.
#define KN_ERROR_BUFFER_TOO_SMALL 6
/// A file cannot be read.
#define KN_ERROR_IO 7
/// A file or saved data is damaged, or of another format.
#define KN_ERROR_INVALID_DATA 8
/// A controller document has mistakes.
#define KN_ERROR_INVALID_DOCUMENT 9
/// The input needs something that this build or version lacks.
#define KN_ERROR_UNSUPPORTED 10
/// The input is past one of Kineo's limits.
#define KN_ERROR_LIMIT_EXCEEDED 11
/// A fault in Kineo itself. The world in which it happened can only be destroyed; others go on.
#define KN_ERROR_INTERNAL 12

/// The cause of this thread's last failure, or "" if it has had none. The library owns the text,
/// which lasts until the thread's next failure.
const char *kn_last_error(void);

// =================================================================================================
// Names
//
// States, clips, parameters, layers, events and string values all go by name. Compute a name once
// and keep it.
// =================================================================================================

/// The 64-bit FNV-1a hash of a name's bytes. A collision fails the load that brings it.
typedef uint64_t KnName;
/// No name. Where a layer is asked for, this is the base layer.
#define KN_NAME_NONE 0

/// The name of `text`, or `KN_NAME_NONE` if that is null or not UTF-8.
KnName kn_name(const char *text);

/// As `kn_name`, and keeps the text for `kn_name_text` and for messages until the process ends.
/// Loading does this for every name in a file. `KN_ERROR_INVALID_DATA` if another text has the name.
KnStatus kn_name_register(const char *text, KnName *name);

/// Copies out the text of a name; for `KN_NAME_NONE` it is "". `KN_ERROR_NOT_FOUND` if the name was
/// never loaded or registered.
KnStatus kn_name_text(KnName name, char *text, size_t capacity, size_t *count);

// =================================================================================================
// Vectors, rotations and matrices
// =================================================================================================

/// A point or direction in 2D.
typedef struct KnVec2 {
    float x;
    float y;
} KnVec2;

/// A point or direction in 3D.
typedef struct KnVec3 {
    float x;
    float y;
    float z;
} KnVec3;

/// A rotation, as a unit quaternion. No rotation is 0, 0, 0, 1.
typedef struct KnQuat {
    float x;
    float y;
    float z;
    float w;
} KnQuat;

/// A colour with straight alpha, each part from 0 to 1.
typedef struct KnColor {
    float r;
    float g;
    float b;
    float a;
} KnColor;

/// A scale, then a rotation, then a translation.
typedef struct KnTransform {
    KnVec3 translation;
    KnQuat rotation;
    KnVec3 scale;
} KnTransform;

/// A column-major matrix for column vectors: the translation is elements 12, 13 and 14.
typedef struct KnMat4 {
    float m[16];
} KnMat4;

// =================================================================================================
// Values
// =================================================================================================

/// The type of a `KnValue`.
typedef uint32_t KnValueKind;
#define KN_VALUE_NONE 0
#define KN_VALUE_NUMBER 1
#define KN_VALUE_VEC2 2
#define KN_VALUE_VEC3 3
#define KN_VALUE_VEC4 4
#define KN_VALUE_QUAT 5
#define KN_VALUE_COLOR 6
#define KN_VALUE_BOOL 7
#define KN_VALUE_STRING 8

/// What an event, a parameter or a property carries. Parts that its kind does not use are 0.
typedef struct KnValue {
    KnValueKind kind;
    uint32_t reserved;
    /// As many as the kind has: x, y, z, w or r, g, b, a. A bool is 0 or 1 in the first.
    float numbers[4];
    /// A string, as its name.
    KnName string;
} KnValue;

// =================================================================================================
// Where files come from
//
// Every load takes a path, and finds the files that it refers to relative to that path. A path
// need not be on a disk: each is looked for among `files`, then given to `read`, or if there is no
// `read` opened on the disk. Nothing is ever fetched from a URL.
// =================================================================================================

/// A file that the host has already read.
typedef struct KnFile {
    const char *path;
    const uint8_t *data;
    /// In bytes.
    size_t size;
} KnFile;

/// Supplies the file at `path`, which has forward slashes: sets `data` and `size` and returns true,
/// or returns false if there is none. The bytes must last until it is next called or the load
/// returns. It runs on the loading thread, may call Kineo, and must not throw.
typedef bool (*KnReadFile)(void *context, const char *path, const uint8_t **data, size_t *size);

/// Choices for a load.
typedef uint32_t KnLoadFlags;
/// Never open the disk.
#define KN_LOAD_NO_DISK 1

/// Where a load gets its files. By default they all come from the disk.
typedef struct KnLoadOptions {
    uint32_t size;
    KnLoadFlags flags;
    /// Files in memory.
    const KnFile *files;
    size_t file_count;
    /// The host's own file system, in place of the disk. May be null.
    KnReadFile read;
    /// Passed to `read`.
    void *context;
    /// Unless null, no file outside this folder is opened or asked of `read`. For modders' files.
    const char *folder;
} KnLoadOptions;

/// Fills `options` with the defaults. `size` is `sizeof *options`.
KnStatus kn_load_options_init(KnLoadOptions *options, size_t size);

// =================================================================================================
// Models: skeletons, skins, meshes and images
//
// A host with its own model loader needs only the joints. One without can draw from these: upload
// each mesh and image once, then each frame ask for the matrices that carry the meshes.
// =================================================================================================

/// A skeleton and the meshes that it moves.
typedef struct KnModel {
    uint64_t id;
} KnModel;

/// How many of each thing a model has. Each is then known by its index.
typedef struct KnModelInfo {
    uint32_t joint_count;
    uint32_t morph_target_count;
    uint32_t skin_count;
    uint32_t mesh_count;
    uint32_t image_count;
    uint32_t warning_count;
    uint32_t reserved[4];
} KnModelInfo;

/// One node of a skeleton.
typedef struct KnJoint {
    /// The name in the file, or "#" and the node's index where that is missing or not unique.
    KnName name;
    /// The index of the parent, which is lower than this joint's, or -1.
    int32_t parent;
    /// The transform from the parent where no clip animates it.
    KnTransform rest;
    uint32_t reserved[3];
} KnJoint;

/// One of the morph weights in a pose.
typedef struct KnMorphTarget {
    /// The name in the file, or the target's index within its mesh, as text.
    KnName name;
    /// The index of the joint that holds the mesh.
    uint32_t joint;
    /// The weight where no clip animates it.
    float rest;
    uint32_t reserved[2];
} KnMorphTarget;

/// One joint of a skin. Its skinning matrix is its model matrix times `inverse_bind`.
typedef struct KnSkinJoint {
    KnMat4 inverse_bind;
    /// The index in the skeleton.
    uint32_t joint;
    uint32_t reserved[3];
} KnSkinJoint;

/// Facts about a mesh.
typedef uint32_t KnMeshFlags;
/// The backs of its triangles show.
#define KN_MESH_DOUBLE_SIDED 1

/// Triangles of one material: one draw call.
typedef struct KnMesh {
    /// The name of the node that holds it. A node has a mesh for each of its materials.
    KnName name;
    /// The index of the skin that bends it, or -1.
    int32_t skin;
    /// With no skin, the index of the joint whose model matrix carries it; otherwise -1.
    int32_t joint;
    uint32_t vertex_count;
    uint32_t index_count;
    /// Where its morph targets start among the model's, and among a pose's weights.
    uint32_t first_morph_target;
    uint32_t morph_target_count;
    /// Linear. It multiplies the image and the vertex colour.
    KnColor base_color;
    /// The index of the base-colour image, or -1.
    int32_t image;
    KnMeshFlags flags;
    uint32_t reserved[6];
} KnMesh;

/// One corner of a triangle, in 72 bytes.
typedef struct KnVertex {
    KnVec3 position;
    KnVec3 normal;
    /// A place in the base-colour image, from its top left.
    KnVec2 uv;
    /// Linear, and white where the file has none.
    KnColor color;
    /// Indices in the skin's joints, heaviest first.
    uint16_t joints[4];
    /// Each joint's share. They add up to 1.
    float weights[4];
} KnVertex;

/// What a morph target adds to one vertex at a weight of 1, before skinning.
typedef struct KnMorphOffset {
    KnVec3 position;
    KnVec3 normal;
} KnMorphOffset;

/// A base-colour image.
typedef struct KnImage {
    /// In pixels, or 0 if the image is not a PNG.
    uint32_t width;
    uint32_t height;
    uint32_t reserved[4];
} KnImage;

/// Loads the skeleton and meshes of a glTF, GLB or FBX file, whatever its extension. A missing image
/// is only a warning. To play the file's clips, load it as a controller.
KnStatus kn_model_load(const char *path, const KnLoadOptions *options, KnModel *model);

/// Gives up a handle to a model.
KnStatus kn_model_release(KnModel model);

/// Counts a model's parts.
KnStatus kn_model_info(KnModel model, KnModelInfo *info);

/// Copies out one of the load's warnings.
KnStatus kn_model_warning(KnModel model, uint32_t index, char *text, size_t capacity,
                          size_t *count);

/// Lists the joints in the order of a pose, parents first.
KnStatus kn_model_joints(KnModel model, KnJoint *joints, size_t capacity, size_t *count);

/// Lists the morph targets in the order of a pose's weights.
KnStatus kn_model_morph_targets(KnModel model, KnMorphTarget *targets, size_t capacity,
                                size_t *count);

/// Lists a skin's joints in the order of its skinning matrices.
KnStatus kn_model_skin(KnModel model, uint32_t skin, KnSkinJoint *joints, size_t capacity,
                       size_t *count);

/// Lists the meshes.
KnStatus kn_model_meshes(KnModel model, KnMesh *meshes, size_t capacity, size_t *count);

/// Copies out a mesh's vertices.
KnStatus kn_model_vertices(KnModel model, uint32_t mesh, KnVertex *vertices, size_t capacity,
                           size_t *count);

/// Copies out a mesh's indices: three for each triangle, anticlockwise as seen from outside.
KnStatus kn_model_indices(KnModel model, uint32_t mesh, uint32_t *indices, size_t capacity,
                          size_t *count);

/// Copies out an offset for each vertex of a mesh. `target` counts from 0 within the mesh.
KnStatus kn_model_morph_offsets(KnModel model, uint32_t mesh, uint32_t target,
                                KnMorphOffset *offsets, size_t capacity, size_t *count);

/// Lists the base-colour images.
KnStatus kn_model_images(KnModel model, KnImage *images, size_t capacity, size_t *count);

/// Decodes an image to rows of sRGB RGBA bytes, from the top, with straight alpha; `count` is in
/// bytes. `KN_ERROR_UNSUPPORTED` unless it is a PNG: decode others from `kn_model_image_file`.
KnStatus kn_model_image_pixels(KnModel model, uint32_t image, uint8_t *pixels, size_t capacity,
                               size_t *count);

/// Copies out an image's file as it is: a PNG, a JPEG or whatever else the artist used.
KnStatus kn_model_image_file(KnModel model, uint32_t image, uint8_t *bytes, size_t capacity,
                             size_t *count);

#ifdef __cplusplus
}
#endif

#endif
