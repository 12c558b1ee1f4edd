//! Pages of pixels, and the regions of them.

use std::sync::Arc;

use crate::{
    Name, Result,
    asset::{Block, Page, Pages, Placement, Rect, Region, Sheet, Slice, SplitLayer},
    bake::{
        Reader, Writer,
        basics::as_another,
        reader::damaged,
        section::{Kind, Section},
        wire::{Wire, record},
    },
    import::path,
};

struct BakedPage {
    width: u32,
    height: u32,
    path: String,
}

record!(BakedPage {
    1 => width,
    2 => height,
    3 => path = String::new(),
});

/// Its pixels follow its record, so that they are not copied on the way.
impl Wire for Page {
    fn write(&self, to: &mut Writer) {
        let (width, height) = (self.width(), self.height());
        let path = match to.options {
            Some(_) => path::relative(self.path(), &to.folder),
            None => self.path().to_owned(),
        };
        let is_wanted = path.is_empty() || to.options.is_none_or(|options| options.images);
        let pixels = self.pixels().filter(|_| is_wanted);
        (BakedPage { width, height, path }, pixels.is_some()).write(to);
        match pixels {
            Some(pixels) => to.bytes(pixels),
            None => to.open.is_unique = true,
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (BakedPage { width, height, path }, pixels) = Wire::read(from)?;
        match pixels {
            Some(pixels) => Ok(Self::new(width, height, pixels)?.with_path(&path)),
            None if from.is_unique() => Ok(Self::without_pixels(width, height).with_path(&path)),
            None => Err(damaged("a page that is shared has no pixels")),
        }
    }
}

impl Section for Pages {
    const KIND: Kind = Kind::Pages;

    fn write(&self, to: &mut Writer) {
        Page::write_list(self.list(), to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Arc<Self>> {
        Wire::read(from).map(Self::new)
    }
}

struct BakedSheet {
    pages: Arc<Pages>,
    regions: Vec<Region>,
    placement: Option<Placement>,
}

record!(BakedSheet {
    1 => pages,
    2 => regions,
    3 => placement = None,
});

record!(Placement {
    1 => blocks,
    2 => homes,
});

record!(Block {
    1 => page,
    2 => rect,
});

impl Section for Sheet {
    const KIND: Kind = Kind::Sheet;

    fn write(&self, to: &mut Writer) {
        let moved = to.moves.get(&std::ptr::from_ref(self).addr()).cloned();
        let sheet = moved.as_deref().unwrap_or(self);
        let (pages, placement) = (sheet.shared_pages().clone(), sheet.placement().cloned());
        BakedSheet { pages, regions: sheet.regions().to_vec(), placement }.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Arc<Self>> {
        let BakedSheet { pages, regions, placement } = Wire::read(from)?;
        Self::checked(pages, regions, placement).map(Arc::new)
    }
}

record!(Region {
    1 => name = String::new(),
    2 => page = 0,
    3 => rect,
    4 => rotated = false,
    5 => offset = [0; 2],
    6 => canvas,
    7 => pivot,
    8 => slices,
    9 => split_layers = Vec::new(),
});

/// Frames between two keys share their slices, so a region has a list only where it changes.
impl Wire for Arc<[Slice]> {
    fn write(&self, to: &mut Writer) {
        let is_new = !Arc::ptr_eq(self, &to.open.slices) && *self != to.open.slices;
        is_new.then(|| self.to_vec()).write(to);
        to.open.slices = self.clone();
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        if let Some(slices) = <Option<Vec<Slice>>>::read(from)? {
            slices.iter().try_for_each(Slice::validate)?;
            from.open.slices = slices.into();
        }
        Ok(from.open.slices.clone())
    }
}

record!(Slice {
    1 => name,
    2 => rect,
    3 => pivot = None,
    4 => center = None,
    5 => text = Name::NONE,
    6 => packed_value = Name::NONE,
});

record!(SplitLayer {
    1 => name,
    2 => region,
    3 => order,
    4 => additive = false,
});

as_another! {
    Rect: |rect| rect.to_array(), |numbers| <Self as From<[i32; 4]>>::from(numbers);
}
