//! Makes the shipped solutions from nothing, and writes them to `src/solver/shipped/`.
//! Name some of `race`, `original` and `three` to make only those.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let named: Vec<String> = std::env::args().skip(1).collect();
    for name in ["race", "original", "three"] {
        if named.is_empty() || named.iter().any(|word| word == name) {
            let made = dss::generate_solution(name)?;
            std::fs::write(
                format!("{}/src/solver/shipped/{name}.bin", env!("CARGO_MANIFEST_DIR")),
                &made.bytes,
            )?;
            let (size, exploitability, rounding) = (made.bytes.len(), made.exploitability, made.rounding);
            println!(
                "{name}: {size} bytes, exploitability {exploitability:.1e}, rounding costs {rounding:.1e}"
            );
        }
    }
    Ok(())
}
