//! The sample hero runs, turns and attacks in a terminal: `cargo run --example terminal`.

use std::{
    error::Error,
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use kineo::{Controller, EventKind, Name, World, asset::Sheet, sprite::Sprite};

const WIDTH: usize = 76;
const HEIGHT: usize = 40;
const DT: f64 = 1.0 / 30.0;

type Screen = [[[u8; 3]; WIDTH]; HEIGHT];

fn main() -> Result<(), Box<dyn Error>> {
    let controller = Controller::load("samples/assets/hero.toml")?;
    let mut world = World::new();
    let hero = world.create_animator(&controller)?;

    let (mut out, mut x) = (io::stdout().lock(), 20.0);
    for tick in 0..150 {
        let vx = match tick {
            15..50 => 30.0,
            60..80 => -30.0,
            _ => 0.0,
        };
        let mut animator = world.animator_mut(hero)?;
        animator.set_float("vx", vx)?;
        if tick == 90 || tick == 98 {
            animator.set_trigger("attack")?;
        }
        world.update(DT)?;
        x += vx * DT as f32;

        let mut screen = [[[200, 210, 225]; WIDTH]; HEIGHT];
        let mut sprites = Vec::new();
        world.sprites(|_, sprite| sprites.push(*sprite));
        for sprite in &sprites {
            draw(sprite, [x, HEIGHT as f32 - 1.0], &mut screen)?;
        }

        if out.is_terminal() {
            show(&screen, tick > 0, &mut out)?;
            writeln!(out, "{:<16}", world.animator(hero)?.status(Name::NONE)?.state.to_string())?;
            thread::sleep(Duration::from_secs_f64(DT));
        } else {
            for event in world.events().iter().filter(|event| event.kind == EventKind::Enter) {
                writeln!(out, "enter {}", event.name)?;
            }
        }
    }
    Ok(())
}

/// A game would upload each page once, and draw a textured rectangle here.
fn draw(sprite: &Sprite, position: [f32; 2], screen: &mut Screen) -> kineo::Result<()> {
    let sheet = Sheet::from_id(sprite.sheet)?;
    let (page, source) = (&sheet.pages()[sprite.page as usize], sprite.source);
    let (pixels, _) = page.pixels().unwrap_or_default().as_chunks::<4>();
    let [left, top] = [0, 1].map(|axis| (position[axis] + sprite.corner()[axis]) as i32);
    for (y, row) in (-top..).zip(screen) {
        for (x, pixel) in (-left..).zip(row) {
            if (0..source.w).contains(&x) && (0..source.h).contains(&y) {
                let x = if sprite.flip_x { source.w - 1 - x } else { x };
                let index = (source.y + y) * page.width() as i32 + source.x + x;
                if let [r, g, b, 128..=255] = pixels[index as usize] {
                    *pixel = [r, g, b];
                }
            }
        }
    }
    Ok(())
}

/// Each character is two pixels, one over the other.
fn show(screen: &Screen, over_last: bool, out: &mut impl Write) -> io::Result<()> {
    if over_last {
        write!(out, "\x1b[{}A", HEIGHT / 2 + 1)?;
    }
    for [upper, lower] in screen.as_chunks().0 {
        for ([r, g, b], [red, green, blue]) in upper.iter().zip(lower) {
            write!(out, "\x1b[38;2;{r};{g};{b};48;2;{red};{green};{blue}m▀")?;
        }
        writeln!(out, "\x1b[0m")?;
    }
    Ok(())
}
