//! The scripted game gives its committed hash, however the processor is set up, and the same end
//! however much it is rolled back.

use kineo::Snapshot;
use kineo_determinism::{Cast, EXPECTED, Game, hash_outputs, run};

fn check(how: &str) {
    let hash = run().unwrap();
    let advice = "if results were meant to change, set EXPECTED in tools/determinism/src/lib.rs";
    assert!(hash == EXPECTED, "{how}, the hash is {hash:#018x}; {advice}");
}

/// One test, since the choice of instructions is the whole process's.
#[test]
#[cfg_attr(debug_assertions, ignore = "slow unoptimised; `cargo xtask test determinism` runs it")]
fn the_hash_is_the_committed_one() {
    check("with the widest instructions");
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    std::thread::scope(|scope| {
        scope.spawn(|| {
            flush_denormals();
            check("under flush-to-zero");
        });
    });
    kineo::math::force_baseline(true);
    check("without AVX2");
    kineo::math::force_baseline(false);
}

/// Does to this thread what game engines do to theirs.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
fn flush_denormals() {
    use std::{arch::asm, hint::black_box};
    // SAFETY: the mode only changes how denormal numbers are rounded.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("ldmxcsr [{}]", in(reg) &0x9fc0_u32);
        #[cfg(target_arch = "aarch64")]
        asm!("msr fpcr, {}", in(reg) 1_u64 << 24);
    }
    assert_eq!(black_box(black_box(f32::MIN_POSITIVE) / black_box(4.0)).to_bits(), 0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unoptimised; `cargo xtask test determinism` runs it")]
fn ten_thousand_ticks_of_rollback_end_as_a_straight_run_does() {
    const TICKS: u64 = 10_000;
    let cast = Cast::load().unwrap();
    let [mut straight, mut game] = [0; 2].map(|_| Game::new(&cast, 100).unwrap());
    let mut confirmed = Snapshot::new();
    game.world.take_snapshot(&mut confirmed);
    let mut players = game.players.clone();
    let (mut depths, mut events) = ([0; 9], 0);

    for present in 0..=TICKS {
        let depth = game.world.tick() - confirmed.tick().unwrap();
        depths[depth as usize] += 1;
        game.world.restore_snapshot(&confirmed).unwrap();
        game.players.clone_from(&players);
        // The true inputs have arrived for all but the last few ticks.
        // They come in bursts for a while, and then at a steady lag.
        let lag = if present / 1_000 % 2 == 0 { present % 8 } else { present / 40 % 8 };
        let unknown = if present == TICKS { 0 } else { lag };
        while game.world.tick() + unknown < present {
            game.step(0).unwrap();
            straight.step(0).unwrap();
            assert_eq!(game.world.events(), straight.world.events());
            events += game.world.events().len();
            if game.world.tick().is_multiple_of(50) {
                assert_eq!(game.world.checksum(), straight.world.checksum());
                assert_eq!(hash_outputs(&game.world), hash_outputs(&straight.world));
            }
        }
        game.world.take_snapshot(&mut confirmed);
        players.clone_from(&game.players);
        while game.world.tick() <= present {
            game.step(present + 1).unwrap();
        }
    }
    assert_ne!(game.world.checksum(), straight.world.checksum());
    game.world.restore_snapshot(&confirmed).unwrap();
    assert_eq!((game.world.tick(), game.world.checksum()), (TICKS, straight.world.checksum()));
    assert_eq!(players, straight.players);
    assert!(depths[0] == 1 && depths[1..].iter().all(|&count| count > 0), "{depths:?}");
    assert!(events > 100_000, "{events}");
}
