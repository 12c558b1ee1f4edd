//! Plays the scripted game, and fails unless its hash is the committed one.

use std::process::ExitCode;

use kineo_determinism::{EXPECTED, run};

fn main() -> ExitCode {
    match run() {
        Ok(EXPECTED) => {
            println!("the hash is {EXPECTED:#018x}, as expected");
            return ExitCode::SUCCESS;
        }
        Ok(hash) => eprintln!("the hash is {hash:#018x}, and EXPECTED is {EXPECTED:#018x}"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}
