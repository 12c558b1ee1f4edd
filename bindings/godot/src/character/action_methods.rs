//! The methods of a node with one animator that are for actions, layers and warping.

macro_rules! action_methods {
    ($Class:ident) => {
        const _: () = {
            use crate::{
                character::{actions, place},
                convert::{self, name as named},
            };

            #[godot_api(secondary)]
            impl $Class {
                #[func]
                fn play_action(&mut self, clip: StringName) -> Gd<actions::KineoAction> {
                    actions::play(self, &clip, &VarDictionary::new())
                }

                #[func]
                fn play_action_with(
                    &mut self,
                    clip: StringName,
                    options: VarDictionary,
                ) -> Gd<actions::KineoAction> {
                    actions::play(self, &clip, &options)
                }

                #[func]
                fn add_layer(&mut self, layer: StringName, options: VarDictionary) {
                    self.change(|it| actions::add_layer(it, &layer.to_string(), &options));
                }

                #[func]
                fn remove_layer(&mut self, layer: StringName) {
                    self.change(|it| it.remove_layer(named(&layer)?));
                }

                #[func]
                fn clear_layer(&mut self, layer: StringName, #[opt(default = 0.0)] fade: f64) {
                    self.change(|it| it.clear_layer(named(&layer)?, fade));
                }

                #[func]
                fn get_layers(&self) -> PackedStringArray {
                    self.read(|it| Ok(convert::texts(it.layers())))
                }

                #[func]
                fn get_time_until(
                    &self,
                    mark: StringName,
                    #[opt(default = "")] layer: StringName,
                ) -> f64 {
                    self.read(|it| it.time_until(named(&layer)?, named(&mark)?))
                        .unwrap_or(f64::INFINITY)
                }

                #[func]
                fn set_warp_target(&mut self, window: StringName, target: VarDictionary) {
                    self.set_input(|it| place::set_target(it, named(&window)?, &target));
                }

                #[func]
                fn snap_parameter(&mut self, #[opt(default = "")] name: StringName) {
                    self.set_input(|it| it.snap_parameter(named(&name)?));
                }

                #[func]
                fn teleport(&mut self) {
                    place::tell(self, true);
                }
            }
        };
    };
}

pub(crate) use action_methods;
