//! One copy of each asset in the process, found by a digest of what it was made from.

use std::{
    any::Any,
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    sync::{Arc, LazyLock, Weak},
};

use parking_lot::Mutex;
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// An asset of any type.
pub(crate) type Erased = Arc<dyn Any + Send + Sync>;

/// The table keeps nothing alive.
static LIVE: Mutex<Live> = Mutex::new(Live { assets: BTreeMap::new(), sweep_at: 0 });

struct Live {
    assets: BTreeMap<Digest, Weak<dyn Any + Send + Sync>>,
    /// The length at which the entries of assets that have gone are next dropped.
    sweep_at: usize,
}

/// Stands for some bytes, within this process only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Digest(u128);

impl Digest {
    /// The digest of what this stands for, followed by `items`.
    #[must_use]
    pub fn with<T: bytemuck::NoUninit>(self, items: &[T]) -> Self {
        // Secret, so that no file can be made to pass for another's art.
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
        Self(xxh3_128_with_seed(bytemuck::cast_slice(items), *SEED)).after(self)
    }

    /// The digest of what `first` stands for, followed by what this does.
    #[must_use]
    pub fn after(self, first: Self) -> Self {
        Self(xxh3_128_with_seed(bytemuck::cast_slice(&[first.0, self.0]), 0))
    }

    /// The asset of this digest, if anything still uses it.
    pub fn find<T: Any + Send + Sync>(self) -> Option<Arc<T>> {
        let found = LIVE.lock().assets.get(&self)?.upgrade();
        found?.downcast().ok()
    }

    /// Makes `asset` the one of this digest, unless another thread was quicker, and gives the one.
    pub fn keep<T: Any + Send + Sync>(self, asset: Arc<T>) -> Arc<T> {
        self.keep_erased(asset.clone()).downcast().unwrap_or(asset)
    }

    fn keep_erased(self, asset: Erased) -> Erased {
        let mut live = LIVE.lock();
        if let Some(earlier) = live.assets.get(&self).and_then(Weak::upgrade) {
            return earlier;
        }
        if live.assets.len() >= live.sweep_at {
            live.assets.retain(|_, asset| asset.strong_count() > 0);
            live.sweep_at = 2 * live.assets.len() + 16;
        }
        live.assets.insert(self, Arc::downgrade(&asset));
        asset
    }
}
