//! Tables with headers, which lie anywhere in the text, and the comments between them.

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, Table};

pub fn has_header(item: &Item) -> bool {
    item.is_array_of_tables() || item.as_table().is_some_and(|table| !table.is_dotted())
}

/// Visits each table in an item that has a header, in the order of the tree.
fn each_header(item: &mut Item, visit: &mut dyn FnMut(&mut Table)) {
    let mut within = |table: &mut Table| {
        if !table.is_dotted() && (table.position().is_some() || !table.is_implicit()) {
            visit(table);
        }
        table.iter_mut().for_each(|(_, item)| each_header(item, visit));
    };
    match item {
        Item::Table(table) => within(table),
        Item::ArrayOfTables(tables) => tables.iter_mut().for_each(within),
        _ => {}
    }
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(|raw| raw.as_str()).unwrap_or_default()
}

/// Takes out of a gap the comments that a blank line keeps apart from what follows, such as a
/// section's title. They belong to the place, and not to the thing.
fn detach(decor: &mut Decor) -> Option<String> {
    let gap = prefix(decor).to_owned();
    let (apart, own) = gap.split_at(gap.rfind("\n\n")? + 1);
    apart.contains('#').then(|| {
        decor.set_prefix(own);
        apart.to_owned()
    })
}

fn attach(decor: &mut Decor, comments: &str) {
    decor.set_prefix(format!("{comments}\n{}", prefix(decor).trim_start_matches('\n')));
}

/// Changes the order of some items, and has their headers take the same places in the text.
pub fn reorder<T>(
    items: &mut Vec<T>,
    item: fn(&mut T) -> &mut Item,
    change: impl FnOnce(&mut Vec<T>),
) {
    let mut places = Vec::new();
    for it in items.iter_mut() {
        each_header(item(it), &mut |table| {
            places.extend(table.position().map(|position| (position, detach(table.decor_mut()))));
        });
    }
    places.sort();
    change(items);
    // Tables in one place are written in the order of the tree.
    let (mut places, mut last) = (places.into_iter(), None);
    for it in items.iter_mut() {
        each_header(item(it), &mut |table| {
            let (position, comments) = places.next().unzip();
            last = position.or(last);
            table.set_position(last);
            comments.flatten().inspect(|comments| attach(table.decor_mut(), comments));
        });
    }
}

/// Comments that stood apart above something that has been removed.
pub struct Orphan {
    comments: String,
    position: Option<isize>,
}

pub fn orphan(removed: &mut Item) -> Option<Orphan> {
    let (mut comments, mut position) = (String::new(), None);
    each_header(removed, &mut |table| {
        if let Some(apart) = detach(table.decor_mut()) {
            comments += &apart;
            position = position.or(table.position());
        }
    });
    (!comments.is_empty()).then_some(Orphan { comments, position })
}

/// Removes a key from a table that is not inline.
pub fn remove(table: &mut Table, name: &str) -> Option<Orphan> {
    let later = table.iter().skip_while(|(key, _)| *key != name).skip(1);
    let next = later.filter(|(_, item)| item.is_value()).map(|(key, _)| key.to_owned()).next();
    let (mut key, mut item) = table.remove_entry(name)?;
    let Some(comments) = detach(key.leaf_decor_mut()) else { return orphan(&mut item) };
    match next.and_then(|next| table.key_mut(&next)) {
        Some(mut next) => attach(next.leaf_decor_mut(), &comments),
        None => return Some(Orphan { comments, position: table.position() }),
    }
    None
}

impl Orphan {
    /// Puts them above the next header, or at the end.
    pub fn settle(self, document: &mut DocumentMut) {
        let (mut later, after) = (Vec::new(), self.position.max(Some(0)));
        each_header(document.as_item_mut(), &mut |table| {
            later.extend(table.position().filter(|&position| Some(position) > after));
        });
        let mut next = later.into_iter().min();
        if next.is_none() {
            let end = document.trailing().as_str().unwrap_or_default();
            return document.set_trailing(self.comments + end);
        }
        each_header(document.as_item_mut(), &mut |table| {
            if next.take_if(|next| table.position() == Some(*next)).is_some() {
                attach(table.decor_mut(), &self.comments);
            }
        });
    }
}

/// Spells out the tables and lists that have been emptied, which would otherwise not be written,
/// and puts a header that is newly needed above those within it.
pub fn keep_visible(item: &mut Item) {
    if let Item::Table(table) = item
        && table.is_implicit()
        && !table.is_dotted()
        && table.position().is_none()
    {
        table.set_implicit(!table.is_empty());
        let mut positions = Vec::new();
        each_header(item, &mut |table| positions.extend(table.position()));
        item.as_table_mut()
            .into_iter()
            .for_each(|it| it.set_position(positions.iter().min().copied()));
    }
    let within = |table: &mut dyn toml_edit::TableLike| {
        for (mut key, item) in table.iter_mut() {
            let is_unwritten =
                item.as_table_like().is_some_and(|it| it.is_dotted() && it.is_empty());
            if is_unwritten {
                *item = InlineTable::new().into();
                key.fmt();
            } else if item.as_array_of_tables().is_some_and(|tables| tables.is_empty()) {
                *item = Array::new().into();
                key.fmt();
            }
            keep_visible(item);
        }
    };
    if let Some(table) = item.as_table_like_mut() {
        within(table);
    } else if let Item::ArrayOfTables(tables) = item {
        tables.iter_mut().for_each(|table| within(table));
    } else if let Some(array) = item.as_array_mut() {
        array.iter_mut().filter_map(|it| it.as_inline_table_mut()).for_each(|table| within(table));
    }
}
