// Runs a Rust program that was built for wasm32-unknown-unknown, where it can print nothing, and
// ends with its status.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const status = instance.exports.main(0, 0);
console.log(`${process.argv[2]} ended with status ${status}`);
process.exitCode = status;
