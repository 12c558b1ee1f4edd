#include "fixture.hpp"
#include "harness.h"

namespace misuse {
namespace {

const char *const DOCUMENTS[] = {
    "tests/documents/fighter.toml", "tests/documents/clips.toml", "tests/documents/morpher.toml",
    "tests/documents/dresser.toml", "tests/documents/figure.bvh", "samples/assets/duel.toml",
    "samples/assets/matching.toml", "tests/documents/cells.toml", "tests/documents/archer.toml"};
const char *const TEXTS[] = {"",
                             "badge",
                             "cells",
                             "hips",
                             "tests/documents/clips.toml",
                             "tests/documents/morpher.gltf",
                             "samples/assets/dust.aseprite"};
const char *const NAMES[] = {
    "speed", "aim", "grounded", "weapon", "attack",  "run",          "hit", "walk", "glow", "arm",
    "left",  "hip", "hat",      "cap",    "hurtbox", "invulnerable", "bow", "hold", "leap", "move"};

template <class T> std::vector<Bytes> each(std::initializer_list<T> values) {
    std::vector<Bytes> all;
    for (const T &value : values) all.push_back(bytes_of(value));
    return all;
}

template <class Owner> Bytes given_up(kineo::Result<Owner> made) {
    OK(made.code());
    return bytes_of(made->handle());
}

} // namespace

Fixture::Fixture() : empty_world(*kineo::World::create()), other_world(*kineo::World::create()) {
    load_assets();
    stranger = *other_world.create_animator(controllers[0]);
    stale_handles = {
        {"KnWorld", given_up(kineo::World::create())},
        {"KnController", given_up(kineo::Controller::load(DOCUMENTS[1]))},
        {"KnModel", given_up(controllers[2].model())},
        {"KnSpriteFile", given_up(controllers[3].sprite_file(0))},
        {"KnClip", given_up(kineo::Clip::create("gone", 1))},
        {"KnSnapshot", given_up(kineo::Snapshot::create())},
    };
    KnSheet sheet = kineo::SpriteFile::load("samples/assets/hat.aseprite")->info()->sheet;
    stale_handles["KnSheet"] = bytes_of(sheet);
    build_world();
}

void Fixture::load_assets() {
    controllers.clear();
    controller_handles.clear();
    for (const char *path : DOCUMENTS) {
        auto loaded = kineo::Controller::load(path);
        OK(loaded.code());
        controller_handles.push_back(*loaded);
        controllers.push_back(std::move(*loaded));
    }
    model = *controllers[2].model();
    for (uint32_t i : {0u, 1u}) sprite_files[i] = *controllers[3].sprite_file(i);
}

void Fixture::build_world() {
    world = *kineo::World::create();
    animators.clear();
    for (KnController controller : controllers)
        animators.push_back(*world.create_animator(controller));
    OK(kn_animator_play(animators[1], KN_NAME_NONE, kn_name("walk"), nullptr));
    kineo::Animator gone = *world.create_animator(controllers[0]);
    OK(gone.destroy().code());
    stale_handles["KnAnimator"] = bytes_of<KnAnimator>(gone);
    const KnAnimator archer = animators.back();
    OK(kn_animator_add_layer(archer, "added", nullptr, 0, 0));
    OK(kn_animator_play(archer, kn_name("added"), kn_name("bow"), nullptr));
    const KnRagdollJoint body = {0, {0, 1, 0}, {0, 0, 0, 1}, 1, {}};
    OK(kn_animator_set_ragdoll(animators[4], &body, 1));
    OK(world.update(0.05).code());
    OK(kineo::Animator(animators[0]).packet(packet).code());
    OK(kineo::packet_difference(packet, packet, difference).code());
    OK(world.save(save).code());
    clip = *kineo::Clip::create_grid("draft", {8, 8, 4, 2, 0, 0, 0, 0}, 2);
    skeletal_clip = *kineo::Animator(animators[4]).copy_clip(kn_name("figure"));
    snapshot = *kineo::Snapshot::create();
    OK(world.take_snapshot(snapshot).code());
}

void Fixture::renew(const std::string &function) {
    if (ends_with(function, "_release")) load_assets();
    build_world();
}

void Fixture::discard(const Function &function, const std::vector<Bytes> &outputs) const {
    if (function.parameters.empty()) return;
    for (const Function &other : abi().functions) {
        bool frees = ends_with(other.name, "_release") || ends_with(other.name, "_destroy");
        if (frees && function.parameters.back().type == other.parameters[0].type + " *") {
            other.call({outputs[function.parameters.size() - 1]});
        }
    }
}

std::vector<Bytes> Fixture::valid(const Variable &variable) const {
    const std::string &type = variable.type, &name = variable.name;
    std::vector<Bytes> all;
    if (type == "char") {
        for (const char *text : TEXTS) all.emplace_back(text, text + std::strlen(text) + 1);
    } else if (type == "KnName" && name != "layer" && name != "slice" && name != "point" &&
               name != "grip" && name != "palette") {
        for (const char *text : NAMES) all.push_back(bytes_of(kn_name(text)));
    } else if (type == "KnAnimator") {
        for (KnAnimator animator : animators) all.push_back(bytes_of(animator));
    } else if (type == "KnController") {
        for (KnController controller : controller_handles) all.push_back(bytes_of(controller));
    }
    if (!all.empty()) return all;
    if (type == "KnName" && name == "layer") return each({KnName{KN_NAME_NONE}, kn_name("added")});
    if (name == "packet" || name == "earlier") return {packet};
    if (name == "difference") return {difference};
    if (type == "KnWorld") return each({world.handle()});
    if (type == "KnModel") return each({model.handle()});
    if (type == "KnSpriteFile") return each({sprite_files[0].handle(), sprite_files[1].handle()});
    if (type == "KnSheet") return each({sprite_files[0].info()->sheet});
    if (type == "KnClip") return each({clip.handle(), skeletal_clip.handle()});
    if (type == "KnSnapshot") return each({snapshot.handle()});
    if (type == "uint8_t" && name == "data") return {save};
    if (name == "page_size") return each({uint32_t{512}});
    if (type == "float") return each({1.0f});
    if (type == "double") return each({0.5, 1.0});
    if (abi().records.count(type)) return valid_record(type);
    return {Bytes(sizeof(uint64_t))};
}

std::vector<Bytes> Fixture::valid_record(const std::string &type) const {
    using kineo::value;
    const KnVec3 up = {0, 1, 0};
    const KnQuat identity = {0, 0, 0, 1};
    const KnTransformFlags all_parts =
        KN_TRANSFORM_TRANSLATION | KN_TRANSFORM_ROTATION | KN_TRANSFORM_SCALE;
    if (type == "KnValue") return each({value(1.0f)});
    if (type == "KnKey") return each({KnKey{0, value(up)}, KnKey{0, value(1.0f)}});
    if (type == "KnGrid") return each({KnGrid{8, 8, 4, 4, 0, 0, 0, 0}});
    if (type == "KnParameterChange")
        return each({KnParameterChange{animators[0], kn_name("speed"), value(1.0f)}});
    if (type == "KnIkTarget")
        return each({KnIkTarget{up, 1, KN_IK_POLE | KN_IK_ROTATION, up, identity, {}}});
    if (type == "KnWarpTarget")
        return each({KnWarpTarget{
            KN_WARP_POSITION | KN_WARP_ROTATION | KN_WARP_FACE, up, identity, up, {}}});
    if (type == "KnJointOverride")
        return each(
            {KnJointOverride{KN_OVERRIDE_LOCAL, 1, all_parts, {up, identity, {1, 1, 1}}, {}}});
    if (type == "KnRagdollJoint") return each({KnRagdollJoint{0, up, identity, 1, {}}});
    if (type == "KnHostNode") return each({KnHostNode{"hip", -1, {up, identity, {1, 1, 1}}, {}}});
    if (type == "KnWorldLoadOptions") {
        kineo::WorldLoadOptions options;
        options.controllers = controller_handles.data();
        options.controller_count = controller_handles.size();
        return each<KnWorldLoadOptions>({options});
    }

    // Options have their defaults, and any other record has a valid value in each field.
    const Record &record = abi().records.at(type);
    Bytes bytes(record.size);
    for (const Function &function : abi().functions) {
        if (!ends_with(function.name, "_init") || function.parameters[0].type != type + " *")
            continue;
        OK(function.call({bytes_of(bytes.data()), bytes_of(bytes.size())}));
        return {bytes};
    }
    for (const Variable &field : record.fields) {
        if (field.type != "float" && !abi().records.count(field.type)) continue;
        Bytes part = valid(field).at(0);
        std::memcpy(&bytes[field.offset], part.data(), part.size());
    }
    return {bytes};
}

bool may_be_null(const Function &function, const Variable &parameter) {
    bool is_options =
        starts_with(parameter.type, "const ") && ends_with(parameter.type, "Options *");
    bool is_event_value = parameter.name == "value" && ends_with(function.name, "_event");
    return is_options || is_event_value || parameter.name == "prefix" ||
           (parameter.name == "image" && parameter.type == "const char *");
}

} // namespace misuse
