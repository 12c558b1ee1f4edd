//! From places in a document's text to the keys that lead there.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Data, Node};
use crate::{Key, compile::report::Place};

/// The way to a value, and where it ends if the place is its start.
type Found = (Vec<Key>, Option<usize>);

/// Finds each place that is the start of a key or a value, or within a string.
pub(crate) fn locate(
    root: Option<&Node>,
    places: impl Iterator<Item = Place>,
) -> BTreeMap<Place, Found> {
    let mut search = Search { places: places.collect(), keys: Vec::new(), found: BTreeMap::new() };
    if let Some(root) = root.filter(|_| !search.places.is_empty()) {
        search.found.insert(root.place, (Vec::new(), None));
        search.within(root);
    }
    search.found
}

struct Search {
    places: BTreeSet<Place>,
    keys: Vec<Key>,
    found: BTreeMap<Place, Found>,
}

impl Search {
    fn within(&mut self, node: &Node) {
        match &node.data {
            Data::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.visit(index.into(), None, item);
                }
            }
            Data::Table(entries) => {
                for entry in entries {
                    self.visit(entry.key[..].into(), Some((entry.place, entry.end)), &entry.value);
                }
            }
            Data::Text(_) => {
                for &place in self.places.range(node.place..node.place.at(node.end)) {
                    self.found.entry(place).or_insert((self.keys.clone(), Some(node.end - 1)));
                }
            }
            _ => {}
        }
    }

    fn visit(&mut self, key: Key, written: Option<(Place, usize)>, node: &Node) {
        self.keys.push(key);
        for (place, end) in written.into_iter().chain([(node.place, node.end)]) {
            if self.places.contains(&place) {
                self.found.insert(place, (self.keys.clone(), Some(end)));
            }
        }
        self.within(node);
        self.keys.pop();
    }
}
