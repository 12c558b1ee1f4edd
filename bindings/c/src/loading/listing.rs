//! What a controller holds.
//!
//! For editors, inspectors and checks at start-up. Unless it says otherwise, a list is in the
//! document's order.

use std::ffi::c_char;

use crate::{
    basics::{
        names::KnName,
        status::KnStatus,
        values::{KnValue, KnValueKind, kind_code},
    },
    loading::controllers::{CONTROLLERS, KnController},
    logic::clips::KnClipInfo,
    support::{Buffer, Out, code, flag_word, guard, item},
};
use kineo::{
    Name,
    controller::{LayerInfo, ParameterInfo, ParameterKind, PropertyInfo, StateInfo},
};

/// The type of a parameter.
pub type KnParameterKind = u32;
pub const KN_PARAMETER_NUMBER: KnParameterKind = 0;
pub const KN_PARAMETER_VEC2: KnParameterKind = 1;
pub const KN_PARAMETER_BOOL: KnParameterKind = 2;
pub const KN_PARAMETER_STRING: KnParameterKind = 3;
pub const KN_PARAMETER_TRIGGER: KnParameterKind = 4;
const PARAMETER_KINDS: [ParameterKind; 5] = [
    ParameterKind::Number,
    ParameterKind::Vec2,
    ParameterKind::Bool,
    ParameterKind::String,
    ParameterKind::Trigger,
];

/// A parameter, as it is declared.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnParameterInfo {
    pub name: KnName,
    pub kind: KnParameterKind,
    /// None are defined.
    pub flags: u32,
    /// The value at the start; false for a trigger.
    pub default_value: KnValue,
    /// Seconds for a number or a vec2 to close 63 % of the gap to its target; 0 for at once.
    pub damp: f64,
    /// Seconds for which a trigger stays live.
    pub buffer: f64,
    pub reserved: [u32; 4],
}

/// How a layer is declared.
pub type KnLayerInfoFlags = u32;
/// It starts switched on.
pub const KN_LAYER_INFO_ENABLED: KnLayerInfoFlags = 1;
/// It adds to the layers below.
pub const KN_LAYER_INFO_ADDITIVE: KnLayerInfoFlags = 2;
/// It moves some joints only.
pub const KN_LAYER_INFO_MASKED: KnLayerInfoFlags = 4;

/// A layer, as an animator starts with it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnLayerInfo {
    pub name: KnName,
    /// The first state or machine, or none for a layer that plays clips directly.
    pub initial: KnName,
    /// It is 1 where an expression gives the weight.
    pub weight: f32,
    pub flags: KnLayerInfoFlags,
    pub reserved: [u32; 4],
}

/// How a state is declared.
pub type KnStateInfoFlags = u32;
/// It is a nested machine.
pub const KN_STATE_INFO_MACHINE: KnStateInfoFlags = 1;
/// It loops.
pub const KN_STATE_INFO_LOOPING: KnStateInfoFlags = 2;
/// It is locked until it has finished.
pub const KN_STATE_INFO_LOCK: KnStateInfoFlags = 4;

/// A state, or a nested machine.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnStateInfo {
    pub name: KnName,
    /// The machine that holds it, or none.
    pub parent: KnName,
    /// The clip that it plays, or none if it can play several or plays nothing.
    pub clip: KnName,
    /// Where it goes when it has finished, or none.
    pub then: KnName,
    /// What it takes to interrupt it while it is locked.
    pub priority: i32,
    pub flags: KnStateInfoFlags,
    pub reserved: [u32; 4],
}

/// How a transition is declared.
pub type KnTransitionInfoFlags = u32;
/// It is written as from `"*"`.
pub const KN_TRANSITION_INFO_FROM_ANY: KnTransitionInfoFlags = 1;
/// It leaves a locked state.
pub const KN_TRANSITION_INFO_CANCEL: KnTransitionInfoFlags = 2;

/// A transition, as it leaves one state.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnTransitionInfo {
    /// The state that it leaves, or none if there is no state that it can leave.
    pub from: KnName,
    /// The state or machine that it enters.
    pub to: KnName,
    /// The text of its condition, as a name; or none.
    pub when: KnName,
    /// A gate: the window that must be open, or none.
    pub during: KnName,
    /// The seconds that its fade takes.
    pub fade: f64,
    /// A gate: seconds in the state, or 0.
    pub after: f64,
    /// A gate: lengths played, or 0.
    pub after_plays: f64,
    /// A gate: the least frame, or -1.
    pub from_frame: i32,
    /// Its place among the layer's transitions, which is the same for each state that it leaves.
    pub index: u32,
    pub flags: KnTransitionInfoFlags,
    pub reserved: [u32; 7],
}

/// One of the host's values that a controller declares or animates.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct KnPropertyInfo {
    pub path: KnName,
    pub kind: KnValueKind,
    /// None are defined.
    pub flags: u32,
    /// Of the kind `KN_VALUE_NONE` where there is no default.
    pub default_value: KnValue,
    pub reserved: [u32; 4],
}

/// What saved games know the controller by: its document's `name`, or else its file's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_name(
    controller: KnController,
    name: *mut KnName,
) -> KnStatus {
    guard(|| unsafe { Out::new(name, "name") }?.set(CONTROLLERS.get(controller.id)?.name().0))
}

/// Counts the files that the load asked for: those to watch for a reload, or to ship.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_file_count(
    controller: KnController,
    count: *mut u32,
) -> KnStatus {
    guard(|| {
        unsafe { Out::new(count, "count") }?
            .set(CONTROLLERS.get(controller.id)?.files().len() as u32)
    })
}

/// Copies out the path of one of those files, counted from 0. The controller's own is first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_file(
    controller: KnController,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(text, capacity, count, "text") }?;
        out.text(item(&CONTROLLERS.get(controller.id)?.files(), index, "file")?)
    })
}

/// Lists the parameters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_parameters(
    controller: KnController,
    parameters: *mut KnParameterInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let convert = |parameter: ParameterInfo| KnParameterInfo {
        name: parameter.name.0,
        kind: code(parameter.kind, &PARAMETER_KINDS),
        flags: 0,
        default_value: parameter.default.into(),
        damp: parameter.damp,
        buffer: parameter.buffer,
        reserved: [0; 4],
    };
    guard(|| {
        let out = unsafe { Buffer::new(parameters, capacity, count, "parameters") }?;
        out.fill(CONTROLLERS.get(controller.id)?.parameters().into_iter().map(convert))
    })
}

/// Lists the layers, from the base upwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_layers(
    controller: KnController,
    layers: *mut KnLayerInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let convert = |layer: LayerInfo| KnLayerInfo {
        name: layer.name.0,
        initial: layer.initial.0,
        weight: layer.weight,
        flags: (u32::from(layer.enabled) * KN_LAYER_INFO_ENABLED)
            | (u32::from(layer.additive) * KN_LAYER_INFO_ADDITIVE)
            | (u32::from(layer.masked) * KN_LAYER_INFO_MASKED),
        reserved: [0; 4],
    };
    guard(|| {
        let out = unsafe { Buffer::new(layers, capacity, count, "layers") }?;
        out.fill(CONTROLLERS.get(controller.id)?.layers().into_iter().map(convert))
    })
}

/// Lists a layer's states and machines, each machine before all that it holds.
/// `KN_ERROR_NOT_FOUND` if there is no such layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_states(
    controller: KnController,
    layer: KnName,
    states: *mut KnStateInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let convert = |state: StateInfo| KnStateInfo {
        name: state.name.0,
        parent: state.parent.0,
        clip: if let [only] = state.clips[..] { only.0 } else { 0 },
        then: state.then.0,
        priority: state.priority,
        flags: (u32::from(!state.entries.is_empty()) * KN_STATE_INFO_MACHINE)
            | (u32::from(state.looping) * KN_STATE_INFO_LOOPING)
            | (u32::from(state.lock) * KN_STATE_INFO_LOCK),
        reserved: [0; 4],
    };
    guard(|| {
        let out = unsafe { Buffer::new(states, capacity, count, "states") }?;
        out.fill(CONTROLLERS.get(controller.id)?.states(Name(layer))?.into_iter().map(convert))
    })
}

/// Lists a layer's transitions in the order in which they are tried, each once for every state that
/// it may leave. `KN_ERROR_NOT_FOUND` if there is no such layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_transitions(
    controller: KnController,
    layer: KnName,
    transitions: *mut KnTransitionInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(transitions, capacity, count, "transitions") }?;
        let mut listed = Vec::new();
        for (it, index) in CONTROLLERS.get(controller.id)?.transitions(Name(layer))?.iter().zip(0..)
        {
            let info = KnTransitionInfo {
                from: Name::NONE.0,
                to: it.to.0,
                when: it.when.as_deref().map_or(Ok(Name::NONE), Name::intern)?.0,
                during: it.during.unwrap_or(Name::NONE).0,
                fade: it.fade,
                after: it.after,
                after_plays: it.after_plays,
                from_frame: it.from_frame.map_or(-1, |frame| frame.try_into().unwrap_or(i32::MAX)),
                index,
                flags: flag_word([
                    (KN_TRANSITION_INFO_FROM_ANY, it.from_any),
                    (KN_TRANSITION_INFO_CANCEL, it.cancel),
                ]),
                reserved: [0; 7],
            };
            listed.extend(it.from.iter().map(|from| KnTransitionInfo { from: from.0, ..info }));
            listed.extend(it.from.is_empty().then_some(info));
        }
        out.copy(&listed)
    })
}

/// Lists the clips: those of the sources, and then those that the document defines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_clips(
    controller: KnController,
    clips: *mut KnClipInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(clips, capacity, count, "clips") }?;
        let clips = CONTROLLERS.get(controller.id)?.map_clips(|clip| clip.into());
        out.fill(clips.into_iter())
    })
}

/// Lists the declared properties, and then any others that clips animate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_controller_properties(
    controller: KnController,
    properties: *mut KnPropertyInfo,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    let convert = |property: PropertyInfo| KnPropertyInfo {
        path: property.path.0,
        kind: kind_code(property.kind),
        flags: 0,
        default_value: property.default.into(),
        reserved: [0; 4],
    };
    guard(|| {
        let out = unsafe { Buffer::new(properties, capacity, count, "properties") }?;
        out.fill(CONTROLLERS.get(controller.id)?.properties().into_iter().map(convert))
    })
}
