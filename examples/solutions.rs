//! Makes the shipped solutions from nothing, and writes them to `src/solver/shipped/`.
//! Name some of `openings`, `race`, `original` and `three` to make only those.

use std::error::Error;

use dss::Rules;

fn main() -> Result<(), Box<dyn Error>> {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| named.is_empty() || named.iter().any(|word| word == name);
    let path = |file: &str| format!("{}/src/solver/shipped/{file}", env!("CARGO_MANIFEST_DIR"));
    if is_wanted("openings") {
        let presets = ["standard", "forfeit", "split", "plus"].map(Rules::preset);
        let decks = dss::TIMES_TABLES.map(|table| Rules::from_toml(format!("cards = {:?}", table.cards)));
        let lines = presets.into_iter().chain(decks).map(|rules| dss::generate_openings(&rules?));
        std::fs::write(path("openings.txt"), lines.collect::<Result<String, _>>()?)?;
    }
    for name in ["race", "original", "three"].into_iter().filter(|name| is_wanted(name)) {
        let made = dss::generate_solution(name)?;
        std::fs::write(path(&format!("{name}.bin")), &made.bytes)?;
        let (size, exploitability, rounding) = (made.bytes.len(), made.exploitability, made.rounding);
        println!("{name}: {size} bytes, exploitability {exploitability:.1e}, rounding costs {rounding:.1e}");
    }
    Ok(())
}
