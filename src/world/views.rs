//! Finding an animator to read, whether or not its record is [folded](super::records).

use crate::{
    Error, Result,
    animator::{AnimatorId, Repertoire, RepertoireKey, Unfolded, View},
    error::error,
    world::{
        part::{Part, SLOTS},
        records::Home,
        state::State,
    },
};

impl State {
    #[inline(always)]
    fn find(&self, id: AnimatorId) -> Option<(&Part, Home)> {
        self.parts.get(id.slot() / SLOTS).map(|part| (part, part.home_of(id)))
    }

    #[inline(always)]
    pub fn repertoire_key(&self, id: AnimatorId) -> Result<RepertoireKey> {
        match self.find(id) {
            Some((part, Home::Record(index))) => Ok(part.records.full[index].repertoire),
            Some((part, Home::Brief(_))) => {
                Ok(self.repertoires.book_of_brief(&part.glances[id.place()]).key)
            }
            _ => Err(missing()),
        }
    }

    #[inline(always)]
    pub fn repertoire(&self, id: AnimatorId) -> Result<&Repertoire> {
        Ok(&self.repertoires[self.repertoire_key(id)?])
    }

    /// Fails unless the animator exists, and reads none of it.
    #[inline]
    pub fn require(&self, id: AnimatorId) -> Result<()> {
        if self.ids.contains_key(id) { Ok(()) } else { Err(missing()) }
    }

    /// An animator. If it is folded, the world keeps a copy of it from now on.
    #[inline]
    pub fn view(&self, id: AnimatorId) -> Result<View<'_>> {
        self.view_by(id, |part, words| self.kept_copy(part, id, words))
    }

    #[inline(never)]
    fn kept_copy<'a>(&self, part: &'a Part, id: AnimatorId, words: usize) -> &'a Unfolded {
        part.records.copy(id.place(), || part.unfolded(id, words, &self.repertoires))
    }

    /// Shows an animator to `read`, which takes no memory.
    #[inline(always)]
    pub fn peek<R>(&self, id: AnimatorId, read: impl FnOnce(View<'_>) -> R) -> Result<R> {
        Ok(read(self.view_in(id, &mut None)?))
    }

    #[inline(always)]
    fn view_in<'a>(&'a self, id: AnimatorId, room: &'a mut Option<Unfolded>) -> Result<View<'a>> {
        self.view_by(
            id,
            #[inline(always)]
            move |part, words| &*{ room }.insert(part.unfolded(id, words, &self.repertoires)),
        )
    }

    #[inline(always)]
    fn view_by<'a>(
        &'a self,
        id: AnimatorId,
        unfold: impl FnOnce(&'a Part, usize) -> &'a Unfolded,
    ) -> Result<View<'a>> {
        let (part, animator, layers) = match self.find(id) {
            Some((part, Home::Record(index))) => {
                let animator = &part.records.full[index];
                (part, animator, &part.pools.layers[animator.layers])
            }
            Some((part, Home::Brief(words))) => {
                let Unfolded { animator, layer } = unfold(part, words);
                (part, animator, std::slice::from_ref(layer))
            }
            _ => return Err(missing()),
        };
        let repertoire = &self.repertoires[animator.repertoire];
        Ok(View { layers, ..View::new(animator, repertoire, &part.pools, self.clock) })
    }

    /// Shows every animator to `visit`, in order.
    #[inline(always)]
    pub fn each_view(&self, mut visit: impl FnMut(View<'_>)) {
        for id in self.ids.keys() {
            let mut copy = None;
            if let Ok(view) = self.view_in(id, &mut copy) {
                visit(view);
            }
        }
    }

    /// Whether an animator is a folded sprite, and so has no pose and no property.
    #[inline]
    pub fn is_folded(&self, id: AnimatorId) -> bool {
        matches!(self.find(id), Some((_, Home::Brief(_))))
    }

    /// Starts bringing some animators' parameters into the cache.
    #[inline(always)]
    pub fn fetch(&self, ids: impl Iterator<Item = AnimatorId>) {
        for id in ids {
            self.parts.get(id.slot() / SLOTS).inspect(|part| part.fetch(id.place(), false));
        }
    }
}

#[cold]
fn missing() -> Error {
    error!(InvalidHandle, "the animator has been destroyed, or is not of this world")
}
