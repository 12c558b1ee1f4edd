//! The properties and methods that every node has. One extension class cannot extend another.

/// Declares a node class with these `fields` and `items` besides the common ones.
macro_rules! kineo_node {
    (
        $Class:ident: $Base:ident, $Interface:ident, $Notification:ident;
        fields { $($fields:tt)* }
        items { $($items:tt)* }
    ) => {
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            #[export]
            #[var(get, set)]
            controller: PhantomVar<Option<Gd<crate::controller::KineoController>>>,
            #[var(get = is_previewing, set, usage_flags = [EDITOR])]
            preview: PhantomVar<bool>,
            #[export]
            #[var(get, set)]
            callback_mode: PhantomVar<crate::node::CallbackMode>,
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            #[var(get, set)]
            time_scale: PhantomVar<f32>,
            #[export]
            #[var(get = is_paused, set)]
            paused: PhantomVar<bool>,
            #[var(get = is_muted, set)]
            muted: PhantomVar<bool>,
            $($fields)*
            stage: crate::node::Stage,
            base: Base<$Base>,
        }

        impl crate::node::Staged for $Class {
            fn stage(&self) -> &crate::node::Stage {
                &self.stage
            }

            fn stage_mut(&mut self) -> &mut crate::node::Stage {
                &mut self.stage
            }
        }

        #[godot_api]
        impl $Class {
            #[constant]
            const CALLBACK_MODE_PHYSICS: i64 = crate::node::CallbackMode::Physics as i64;
            #[constant]
            const CALLBACK_MODE_IDLE: i64 = crate::node::CallbackMode::Idle as i64;
            #[constant]
            const CALLBACK_MODE_MANUAL: i64 = crate::node::CallbackMode::Manual as i64;

            #[func(gd_self)]
            fn advance(mut this: Gd<Self>, delta: f64) {
                crate::node::advance(&mut this, delta);
            }

            #[func]
            fn get_controller(&self) -> Option<Gd<crate::controller::KineoController>> {
                self.stage.resource.clone()
            }

            #[func]
            fn set_controller(&mut self, controller: Option<Gd<crate::controller::KineoController>>) {
                let (this, _reentrant) = (self.to_gd(), self.base_mut());
                crate::node::set_controller(this, controller);
            }

            #[func(gd_self)]
            fn _controller_changed(this: Gd<Self>) {
                crate::node::controller_changed(this);
            }

            #[func]
            fn is_previewing(&self) -> bool {
                self.stage.preview
            }

            #[func]
            fn set_preview(&mut self, preview: bool) {
                (self.stage.preview, self.stage.is_scrubbed) = (preview, false);
                if crate::engine::in_editor() {
                    crate::node::undo_preview(self);
                    crate::node::restart(self);
                    crate::node::schedule(self);
                    crate::node::show_later(self);
                }
            }

            #[func]
            fn get_callback_mode(&self) -> crate::node::CallbackMode {
                self.stage.mode
            }

            #[func]
            fn set_callback_mode(&mut self, mode: crate::node::CallbackMode) {
                crate::node::set_mode(self, mode);
            }

            #[func]
            fn get_time_scale(&self) -> f32 {
                self.stage.time_scale
            }

            #[func]
            fn set_time_scale(&mut self, scale: f32) {
                crate::node::set_pace(self, scale, self.stage.paused);
            }

            #[func]
            fn is_paused(&self) -> bool {
                self.stage.paused
            }

            #[func]
            fn set_paused(&mut self, paused: bool) {
                if self.stage.paused && !paused {
                    self.forget_targets();
                }
                crate::node::set_pace(self, self.stage.time_scale, paused);
            }

            #[func]
            fn is_muted(&self) -> bool {
                self.stage.muted
            }

            #[func]
            fn set_muted(&mut self, muted: bool) {
                self.stage.muted = muted;
            }

            #[func]
            fn get_events(&self) -> Array<VarDictionary> {
                let (world, own) = (self.stage.world(), self.shared_animator());
                let events = world.events().iter().filter(|it| own.is_none_or(|id| id == it.animator));
                events.map(crate::node::describe::<Self>).collect()
            }

            #[func]
            fn get_checksum(&self) -> i64 {
                let world = self.stage.world();
                let own = self.shared_animator().and_then(|id| world.animator(id).ok());
                own.map_or_else(|| world.checksum(), |it| it.checksum()).cast_signed()
            }

            #[func]
            fn get_dump(&self) -> GString {
                GString::from(&self.stage.world().dump())
            }

            #[func]
            fn set_sync_test(&mut self, testing: bool) {
                self.stage.world_mut().set_sync_test(testing);
            }

            #[func]
            fn get_desync(&self) -> GString {
                self.stage.world().desync().unwrap_or_default().into()
            }

            $($items)*
        }

        #[godot_api]
        impl $Interface for $Class {
            fn on_notification(&mut self, what: godot::classes::notify::$Notification) {
                crate::node::notify(self, what.into());
            }

            fn on_get(&self, property: StringName) -> Option<Variant> {
                crate::node::Settings::read(self, &property)
            }

            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                crate::node::Settings::write(self, &property, value)
            }

            fn on_get_property_list(&mut self) -> Vec<godot::register::info::PropertyInfo> {
                crate::node::Settings::list(self)
            }

            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                crate::node::Settings::default_of(self, &property)
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                let mut choices = self.suggestions(&property.property_name.to_string());
                // The hint has no way to escape its separator.
                choices.retain(|choice| !choice.contains(','));
                if !choices.is_empty() {
                    property.hint_info.hint = godot::register::info::PropertyHint::ENUM_SUGGESTION;
                    property.hint_info.hint_string = GString::from(&choices.join(","));
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                crate::node::configuration_warnings(self)
            }
        }
    };
}

pub(crate) use kineo_node;
