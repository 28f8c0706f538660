//! The macro that turns the list of kinds into types, and into the few functions that have to name every kind.

/// Declares `ClipKind` and `ClipId` from lines of `Variant => Type`, and implements `ClipBase` for each type.
macro_rules! clip_kinds {
    ($($variant:ident => $clip:ident,)*) => {
        use $crate::document::{Actor, Cut, Id};

        /// A kind of clip. [`Self::info`] describes it. A disabled or locked lane is saved by its kind's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum ClipKind {
            $(#[doc = concat!("[`", stringify!($clip), "`].")] $variant,)*
        }

        /// The id of a clip of any kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ClipId {
            $(#[doc = concat!("[`", stringify!($clip), "`].")] $variant(Id<$clip>),)*
        }

        impl ClipKind {
            /// Every kind, in the order of their lanes.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What it is called, and its lane.
            pub fn info(self) -> ClipInfo {
                match self {
                    $(Self::$variant => <$clip as Clip>::info(),)*
                }
            }

            /// A clip of the kind with a new id, and every field at its default.
            pub fn new_clip(self) -> Box<dyn Clip> {
                match self {
                    $(Self::$variant => Box::new($clip::default()),)*
                }
            }
        }

        impl ClipId {
            /// The kind of the clip that it names.
            pub fn kind(self) -> ClipKind {
                match self {
                    $(Self::$variant(_) => ClipKind::$variant,)*
                }
            }

            /// See [`Id::bits`].
            pub fn bits(self) -> u64 {
                match self {
                    $(Self::$variant(id) => id.bits(),)*
                }
            }
        }

        /// As it is saved, without its kind.
        impl std::fmt::Display for ClipId {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                Id::<()>::from_bits(self.bits()).fmt(formatter)
            }
        }

        $(impl ClipBase for $clip {
            fn kind(&self) -> ClipKind {
                ClipKind::$variant
            }

            fn clip_id(&self) -> ClipId {
                ClipId::$variant(self.id)
            }

            fn set_id_bits(&mut self, bits: u64) {
                self.id = Id::from_bits(bits);
            }

            fn start(&self) -> i32 {
                self.start
            }

            fn set_start(&mut self, frame: i32) {
                self.start = frame;
            }

            fn boxed(&self) -> Box<dyn Clip> {
                Box::new(self.clone())
            }

            fn insert_into(&self, cut: &mut Cut, owner: Option<Id<Actor>>) -> Option<()> {
                let list = Self::list().of_owner(cut, owner)?;
                list.insert(list.partition_point(|other| other.start <= self.start), self.clone());
                Some(())
            }
        })*

        impl Cut {
            /// A clip of any kind, to change.
            pub fn clip_mut(&mut self, id: ClipId) -> Option<&mut dyn Clip> {
                match id {
                    $(ClipId::$variant(id) => Some(self.find_mut(id)?),)*
                }
            }

            /// Moves all of another cut's clips to the ends of this one's lists. Their times do not change.
            pub fn append_clips(&mut self, other: &mut Self) {
                $(for (owner, clips) in $clip::list().all_mut(other) {
                    if let Some(list) = $clip::list().of_owner(self, owner) {
                        list.append(clips);
                    }
                })*
                self.drop_empty_performances();
            }

            fn owned_clips(&self) -> impl Iterator<Item = (Option<Id<Actor>>, &dyn Clip)> {
                std::iter::empty()$(.chain($clip::list().iter(self).map(|(owner, clip)| (owner, clip as &dyn Clip))))*
            }

            /// Keeps the clips for which `edit` returns true.
            fn edit_clips(&mut self, edit: &mut dyn FnMut(&mut dyn Clip) -> bool) {
                $(for (_, list) in $clip::list().all_mut(self) {
                    list.retain_mut(|clip| edit(clip));
                })*
            }
        }
    };
}
pub(super) use clip_kinds;
