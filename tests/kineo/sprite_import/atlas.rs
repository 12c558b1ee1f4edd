//! The atlas is trimmed, de-duplicated, padded, extruded and paged, and loses no pixel.

use kineo::asset::{Alpha, Grid, Page, Rect, Region, Sheet};

use super::*;

/// Frames of many sizes, each of one colour of its own.
fn blocks(count: u8) -> Aseprite {
    (0..count).fold(Aseprite::new([24, 24]), |file, index| {
        let size = [1 + u16::from(index) * 7 % 20, 1 + u16::from(index) * 3 % 20];
        let pixels = [index, 1, 2, 255].repeat(usize::from(size[0] * size[1]));
        let cel = Chunk::image(Place { position: [2, 3], ..on(0) }, size, &pixels);
        file.frame(10, (index == 0).then(|| layer("a")).into_iter().chain([cel]))
    })
}

#[test]
fn equal_pictures_share_a_rect_and_a_blank_one_has_none() {
    let moved = Place { position: [2, 1], ..on(0) };
    let art = Aseprite::new([4, 2]).frame(10, [layer("a"), row(on(0), &[[9, 9, 9, 0], RED, BLUE])]);
    let art = art.frame(10, [row(moved, &[RED, BLUE])]).frame(10, []);
    let file = load(&art);
    let [first, second, blank] = file.sheet.regions() else { panic!("not three regions") };
    assert_eq!((first.rect, first.offset, second.offset), (second.rect, [1, 0], [2, 1]));
    assert_eq!([first.rect.w, first.rect.h, blank.rect.w], [2, 1, 0]);
    let whole = load_with(&art, "trim = false");
    assert!(whole.sheet.regions().iter().all(|region| [region.rect.w, region.rect.h] == [4, 2]));
    assert_eq!(pixels(&whole, 1), pixels(&file, 1));
}

#[test]
fn each_frame_is_extruded_and_kept_apart_on_pages_within_the_limit() {
    let (art, options) = (blocks(60), "page_size = 64\nextrude = 2\npadding = 3");
    let (file, plain) = (load_with(&art, options), load(&art));
    assert!(file.sheet.pages().len() > 1 && plain.sheet.pages().len() == 1);
    for (index, region) in file.sheet.regions().iter().enumerate() {
        assert_eq!(pixels(&file, index), pixels(&plain, index));
        let (page, Rect { x, y, w, h }) = (&file.sheet.pages()[region.page as usize], region.rect);
        let (width, height) = (page.width() as i32, page.height() as i32);
        assert!(width <= 64 && height <= 64 && x >= 2 && y + h + 2 <= height);
        let all = page.pixels().unwrap().as_chunks::<4>().0;
        for down in (y - 5).max(0)..(y + h + 5).min(height) {
            for across in (x - 5).max(0)..(x + w + 5).min(width) {
                let own =
                    (x - 2..x + w + 2).contains(&across) && (y - 2..y + h + 2).contains(&down);
                let expected = if own { [index as u8, 1, 2, 255] } else { CLEAR };
                assert_eq!(all[(down * width + across) as usize], expected, "frame {index}");
            }
        }
    }
}

#[test]
fn a_frame_larger_than_a_page_gets_its_own() {
    let (file, plain) = (load_with(&blocks(9), "page_size = 8"), load(&blocks(9)));
    assert!((0..9).all(|frame| pixels(&file, frame) == pixels(&plain, frame)));
}

#[test]
fn pixels_come_straight_or_premultiplied() {
    let page = Page::new(1, 1, vec![255, 100, 0, 128]).unwrap();
    assert_eq!(page.to_rgba(Alpha::Straight).unwrap(), [255, 100, 0, 128]);
    assert_eq!(page.to_rgba(Alpha::Premultiplied).unwrap(), [128, 50, 0, 128]);
    assert!(Page::without_pixels(4, 4).to_rgba(Alpha::Straight).is_err());
}

#[test]
fn a_grid_has_a_margin_and_spacing() {
    let grid = "size = [8, 6]\ncount = 2\ncolumns = 3\nstart = 2\nmargin = 1\nspacing = 2";
    let regions = toml::from_str::<Grid>(grid).unwrap().regions().unwrap();
    assert_eq!([regions[0].rect, regions[1].rect], [Rect::new(21, 1, 8, 6), Rect::new(1, 9, 8, 6)]);
    assert_eq!(regions[0].pivot, [4.0, 6.0]);
    assert!(Grid::new([u32::MAX, 1], 9, 9).regions().is_err());
}

#[test]
fn regions_given_by_hand_are_checked_and_found_by_name() {
    let sheet = |rect| {
        let regions = vec![Region::new("a", Rect::default()), Region::new("door.png", rect)];
        Sheet::new(vec![Page::new(2, 2, vec![0; 16]).unwrap()], regions)
    };
    let (first, second) = (sheet(Rect::new(1, 1, 1, 1)).unwrap(), sheet(Rect::default()).unwrap());
    assert_ne!(first.id(), second.id());
    assert_eq!([first.find_region("door.png"), first.find_region("door")], [Ok(1), Ok(1)]);
    assert!(first.find_region("dor.png").unwrap_err().message().contains("`door.png`"));
    assert!(sheet(Rect::new(1, 1, 2, 1)).unwrap_err().message().contains("region `door.png`"));
}
