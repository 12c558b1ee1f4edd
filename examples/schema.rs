//! Prints the JSON Schema of the controller document.

fn main() {
    println!("{}", kineo::controller::json_schema());
}
