//! Rigs that are built and named as other tools do it have their roles, and play a clip.

use kineo::asset::Role;

use super::{puppet::Puppet, *};

/// The roles that are checked. A rig's joints for them come in this order, with `-` for none.
const ROLES: &str = "hips neck head leftShoulder leftUpperArm leftLowerArm leftHand \
    leftUpperLeg leftLowerLeg leftFoot leftToes leftThumbMetacarpal leftIndexProximal";

/// `side` writes a name for the left, which is 0, or for the right.
#[track_caller]
fn check(lines: &str, side: fn(&str, usize) -> String, wanted: &str) {
    let spell = |name: &str| {
        let sided = ["_l", "_r"]
            .into_iter()
            .zip(0..)
            .find_map(|(end, at)| Some(side(name.strip_suffix(end)?, at)));
        sided.unwrap_or(name.into())
    };
    let puppet = Puppet::of(lines).with_any_axes(1).renamed(spell);
    let source = Puppet::new().moving();
    let mut actor = puppet.playing(&source, "true");
    let (humanoid, skeleton) =
        (actor.controller.humanoid().unwrap(), actor.controller.skeleton().unwrap());
    let joint = |role: &str| humanoid.joint(Role::named(role).unwrap());
    let name = |role| joint(role).map_or("-".into(), |it| skeleton.joints()[it].name.to_string());
    let wanted = wanted.split_whitespace().map(|it| spell(&it.replace('@', "_l")));
    assert_eq!(Vec::from_iter(ROLES.split(' ').map(name)), Vec::from_iter(wanted));

    let (pose, mut source) = (actor.pose("move", 1.0), source.actor());
    for (from, to, bone, most) in [
        ("leftLowerArm", "leftHand", ["forearm_l", "hand_l"], 1.0),
        ("leftLowerLeg", "leftFoot", ["shin_l", "foot_l"], 10.0),
    ] {
        let [from, to] = [from, to].map(|role| pose[joint(role).unwrap()].translation());
        let [start, end] = bone.map(|it| source.place("move", 1.0, it));
        assert!(degrees_between(to - from, end - start) < most);
    }
}

#[test]
fn daz_genesis() {
    let lines = "Genesis8 - 0 0 0; hip Genesis8 0 1.05 0; pelvis hip 0 1.07 0; ThighBend@ pelvis 0.08 0.96 0
        ThighTwist@ ThighBend@ 0.09 0.75 0; Shin@ ThighTwist@ 0.11 0.5 0; Foot@ Shin@ 0.14 0.06 -0.03
        Metatarsals@ Foot@ 0.14 0.055 -0.02; Toe@ Foot@ 0.16 0.02 0.09; BigToe@ Toe@ 0.13 0.02 0.11
        abdomenLower hip 0 1.06 0; abdomenUpper abdomenLower 0 1.15 0; chestLower abdomenUpper 0 1.23 0
        chestUpper chestLower 0 1.36 0; Pectoral@ chestLower 0.04 1.36 0.02; neckLower chestUpper 0 1.54 0
        neckUpper neckLower 0 1.59 0; head neckUpper 0 1.63 0; Collar@ chestUpper 0.04 1.48 0
        ShldrBend@ Collar@ 0.16 1.46 0; ShldrTwist@ ShldrBend@ 0.25 1.37 0; ForearmBend@ ShldrTwist@ 0.35 1.26 0
        ForearmTwist@ ForearmBend@ 0.43 1.17 0.02; Hand@ ForearmTwist@ 0.52 1.08 0.05; Thumb1@ Hand@ 0.52 1.07 0.07
        Thumb2@ Thumb1@ 0.52 1.04 0.1; Thumb3@ Thumb2@ 0.52 1.02 0.12; Carpal1@ Hand@ 0.53 1.06 0.06
        Index1@ Carpal1@ 0.57 1.02 0.09; Index2@ Index1@ 0.59 0.99 0.1; Index3@ Index2@ 0.6 0.97 0.11";
    let wanted = "hip neckLower head Collar@ ShldrBend@ ForearmBend@ Hand@ ThighBend@ Shin@ Foot@ Toe@ Thumb1@ Index1@";
    check(lines, |name, side| format!("{}{name}", ["l", "r"][side]), wanted);
}

#[test]
fn character_creator() {
    let lines = "BoneRoot - 0 0 0; Hip BoneRoot 0 1 0; Pelvis Hip 0 1 0; Thigh@ Pelvis 0.09 0.97 0
        ThighTwist01@ Thigh@ 0.09 0.97 0; ThighTwist02@ ThighTwist01@ 0.09 0.74 0; Calf@ Thigh@ 0.09 0.51 0
        KneeShareBone@ Calf@ 0.09 0.51 0; CalfTwist01@ Calf@ 0.09 0.51 0; Foot@ Calf@ 0.09 0.06 -0.02
        ToeBaseShareBone@ Foot@ 0.09 0.01 0.12; ToeBase@ Foot@ 0.09 0.01 0.12; BigToe1@ ToeBase@ 0.07 0.01 0.15
        Waist Hip 0 1.07 0; Spine01 Waist 0 1.11 0; Spine02 Spine01 0 1.25 0; RibsTwist@ Spine02 0.1 1.35 0.1
        NeckTwist01 Spine02 0 1.53 0; NeckTwist02 NeckTwist01 0 1.56 0; Head NeckTwist02 0 1.6 0
        Clavicle@ Spine02 0.05 1.47 0; Upperarm@ Clavicle@ 0.18 1.46 0; UpperarmTwist01@ Upperarm@ 0.18 1.46 0
        Forearm@ Upperarm@ 0.47 1.46 0; ElbowShareBone@ Forearm@ 0.47 1.46 0; Hand@ Forearm@ 0.71 1.46 0";
    let wanted =
        "Hip NeckTwist01 Head Clavicle@ Upperarm@ Forearm@ Hand@ Thigh@ Calf@ Foot@ ToeBase@ - -";
    check(lines, |name, side| format!("CC_Base_{}_{name}", ["L", "R"][side]), wanted);
}

#[test]
fn unreal_5() {
    let lines = "root - 0 0 0; pelvis root 0 0.96 0; spine_01 pelvis 0 1 0; spine_02 spine_01 0 1.06 0
        spine_03 spine_02 0 1.13 0; spine_04 spine_03 0 1.22 0; spine_05 spine_04 0 1.41 0; neck_01 spine_05 0 1.53 0
        neck_02 neck_01 0 1.58 0; head neck_02 0 1.63 0; clavicle@ spine_05 0.01 1.46 0; clavicle_scap@ clavicle@ 0.1 1.44 -0.06
        upperarm@ clavicle@ 0.19 1.44 0; upperarm_correctiveRoot@ upperarm@ 0.19 1.44 0; upperarm_fwd@ upperarm_correctiveRoot@ 0.2 1.4 0.07
        upperarm_twist_01@ upperarm@ 0.24 1.36 0; upperarm_bicep@ upperarm_twist_01@ 0.26 1.33 0.04
        lowerarm@ upperarm@ 0.35 1.21 0; lowerarm_twist_01@ lowerarm@ 0.43 1.1 0.1; hand@ lowerarm@ 0.48 1.04 0.16
        wrist_inner@ hand@ 0.47 1.03 0.16; index_metacarpal@ hand@ 0.48 1.03 0.19; index_01@ index_metacarpal@ 0.5 0.99 0.23
        index_02@ index_01@ 0.5 0.95 0.25; index_03@ index_02@ 0.5 0.93 0.26; thumb_01@ hand@ 0.46 1.04 0.19
        thumb_02@ thumb_01@ 0.44 1.02 0.22; thumb_03@ thumb_02@ 0.43 1 0.24; thigh@ pelvis 0.1 0.93 0
        calf@ thigh@ 0.12 0.5 0; calf_knee@ calf@ 0.12 0.5 0.05; foot@ calf@ 0.14 0.08 0; ankle_fwd@ foot@ 0.14 0.1 0.04
        ball@ foot@ 0.16 0.01 0.14; ik_foot_root root 0 0 0; ik_foot@ ik_foot_root 0.14 0.08 0; center_of_mass root 0 0 0";
    let wanted = "pelvis neck_01 head clavicle@ upperarm@ lowerarm@ hand@ thigh@ calf@ foot@ ball@ thumb_01@ index_01@";
    check(lines, |name, side| format!("{name}_{}", ["l", "r"][side]), wanted);
}

#[test]
fn smpl() {
    let lines = "pelvis - 0 0.95 0; hip@ pelvis 0.06 0.87 0; knee@ hip@ 0.1 0.49 0; ankle@ knee@ 0.09 0.06 -0.03
        foot@ ankle@ 0.12 0.01 0.09; spine1 pelvis 0 1.07 0; spine2 spine1 0 1.21 0; spine3 spine2 0 1.26 0
        neck spine3 0 1.47 0; head neck 0 1.56 0.03; collar@ spine3 0.07 1.38 0; shoulder@ collar@ 0.19 1.42 0
        elbow@ shoulder@ 0.45 1.41 0; wrist@ elbow@ 0.71 1.42 0; hand@ wrist@ 0.8 1.41 0";
    let wanted = "pelvis neck head collar@ shoulder@ elbow@ wrist@ hip@ knee@ ankle@ foot@ - -";
    check(lines, |name, side| format!("{}_{name}", ["left", "right"][side]), wanted);
}

#[test]
fn miku_miku_dance() {
    let lines = "全ての親 - 0 0 0; センター 全ての親 0 0.65 0; グルーブ センター 0 0.67 0; 上半身 グルーブ 0 1.05 0
        上半身2 上半身 0 1.15 0; 首 上半身2 0 1.33 0; 頭 首 0 1.4 0; 肩@ 上半身2 0.02 1.29 0; 腕@ 肩@ 0.1 1.28 0
        腕捩@ 腕@ 0.2 1.2 0; ひじ@ 腕捩@ 0.28 1.14 0; 手捩@ ひじ@ 0.37 1.07 0; 手首@ 手捩@ 0.44 1.02 0
        下半身 グルーブ 0 1.05 0; 足@ 下半身 0.07 0.87 0; ひざ@ 足@ 0.07 0.5 0.01; 足首@ ひざ@ 0.07 0.1 0
        つま先@ 足首@ 0.07 0 0.13; 足ＩＫ@ 全ての親 0.07 0.1 0; つま先ＩＫ@ 足ＩＫ@ 0.07 0 0.13";
    let wanted = "グルーブ 首 頭 肩@ 腕@ ひじ@ 手首@ 足@ ひざ@ 足首@ つま先@ - -";
    check(lines, |name, side| format!("{}{name}", ["左", "右"][side]), wanted);
}

#[test]
fn rigify_with_its_deforming_bones_hung_from_the_others() {
    let lines = "root - 0 0 0; DEF-spine root 0 1 0; DEF-spine.001 DEF-spine 0 1.15 0; DEF-spine.002 DEF-spine.001 0 1.29 0
        DEF-spine.003 DEF-spine.002 0 1.46 0; DEF-spine.004 DEF-spine.003 0 1.66 0; DEF-spine.005 DEF-spine.004 0 1.72 0
        DEF-spine.006 DEF-spine.005 0 1.78 0; torso root 0 1.08 0; MCH-spine torso 0 1.29 0; ORG-spine MCH-spine 0 1 0
        ORG-spine.003 MCH-spine 0 1.46 0; ORG-shoulder@ ORG-spine.003 0.02 1.6 0.07; DEF-shoulder@ ORG-shoulder@ 0.02 1.6 0.07
        ORG-upper_arm@ ORG-shoulder@ 0.2 1.58 0; ORG-forearm@ ORG-upper_arm@ 0.44 1.45 -0.05; ORG-hand@ ORG-forearm@ 0.66 1.3 0
        DEF-upper_arm@ ORG-shoulder@ 0.2 1.58 0; DEF-upper_arm.001@ DEF-upper_arm@ 0.32 1.515 -0.025
        DEF-forearm@ DEF-upper_arm.001@ 0.44 1.45 -0.05; DEF-forearm.001@ DEF-forearm@ 0.55 1.375 -0.025
        DEF-hand@ DEF-forearm.001@ 0.66 1.3 0; DEF-thigh@ ORG-spine 0.1 1.07 0; DEF-shin@ DEF-thigh@ 0.1 0.54 0.03
        DEF-foot@ DEF-shin@ 0.1 0.09 0; DEF-toe@ DEF-foot@ 0.1 0.02 0.1; DEF-pelvis@ ORG-spine 0 1 0";
    let wanted = "DEF-spine DEF-spine.004 DEF-spine.006 DEF-shoulder@ DEF-upper_arm@ DEF-forearm@ DEF-hand@ \
        DEF-thigh@ DEF-shin@ DEF-foot@ DEF-toe@ - -";
    check(lines, |name, side| format!("{name}.{}", ["L", "R"][side]), wanted);
}

#[test]
fn auto_rig_pro() {
    let lines = "c_traj - 0 0 0; root.x c_traj 0 1 0; spine_01.x root.x 0 1.1 0; spine_02.x spine_01.x 0 1.3 0
        neck.x spine_02.x 0 1.5 0; head.x neck.x 0 1.6 0; shoulder@ spine_02.x 0.03 1.45 0; arm_stretch@ shoulder@ 0.2 1.45 0
        arm_twist@ arm_stretch@ 0.2 1.45 0; forearm_stretch@ arm_stretch@ 0.48 1.45 0; forearm_twist@ forearm_stretch@ 0.6 1.45 0
        hand@ forearm_stretch@ 0.73 1.45 0; c_index1_base@ hand@ 0.76 1.45 0.02; c_index1@ c_index1_base@ 0.82 1.45 0.03
        c_index2@ c_index1@ 0.86 1.45 0.03; c_index3@ c_index2@ 0.89 1.45 0.03; thigh_stretch@ root.x 0.1 0.95 0
        leg_stretch@ thigh_stretch@ 0.1 0.52 0; foot@ leg_stretch@ 0.1 0.1 0; toes_01@ foot@ 0.1 0.02 0.13";
    let wanted = "root.x neck.x head.x shoulder@ arm_stretch@ forearm_stretch@ hand@ thigh_stretch@ leg_stretch@ foot@ toes_01@ - c_index1@";
    check(lines, |name, side| format!("{name}.{}", ["l", "r"][side]), wanted);
}

#[test]
fn a_hunched_troll_in_spanish_with_its_own_name_on_every_bone() {
    let lines = "raiz - 0 0 0; cadera raiz 0 0.8 -0.1; lomo cadera 0 1.05 -0.03; pecho lomo 0 1.35 0.15; cuello pecho 0 1.6 0.35
        cabeza cuello 0 1.65 0.55; hombro@ pecho 0.1 1.5 0.25; brazo@ hombro@ 0.4 1.5 0.25; antebrazo@ brazo@ 0.6 1 0.2
        mano@ antebrazo@ 0.7 0.45 0.35; muslo@ cadera 0.18 0.75 -0.1; pierna@ muslo@ 0.25 0.42 0.06; pie@ pierna@ 0.27 0.1 -0.1
        dedos@ pie@ 0.3 0.03 0.12";
    let wanted =
        "cadera cuello cabeza hombro@ brazo@ antebrazo@ mano@ muslo@ pierna@ pie@ dedos@ - -";
    let prefixed = |text: &str| {
        let is_name = |word: &str| word.starts_with(char::is_alphabetic);
        String::from_iter(
            text.split_inclusive([' ', '\n'])
                .map(|it| format!("{}{it}", if is_name(it) { "Little_Troll_" } else { "" })),
        )
    };
    check(
        &prefixed(lines),
        |name, side| format!("{name}_{}", ["izq", "der"][side]),
        &prefixed(wanted),
    );
}
