//! The class `Rules`, and rules in any other form. Its `///` comments are its Python docstrings.

use std::path::PathBuf;

use dss::{Lang, message};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Any, cards, plain, refusal, tuples};

/// Checked rules: a preset, a file or a dictionary, with any keys changed. `Rules("race", target=50)`.
#[pyclass(module = "dss_game", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub dss::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (base = None, **keys))]
    fn new(py: Python, base: Option<&Any>, keys: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let base = Self(read_rules(base)?);
        let Some(keys) = keys else { return Ok(base) };
        let changed = base.to_dict(py)?;
        changed.call_method1("update", (keys,))?;
        read_rules(Some(&changed)).map(Self)
    }

    #[getter]
    fn cards(&self) -> Vec<u16> {
        cards(self.0.cards())
    }

    #[getter]
    fn same<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        plain(py, &self.0.same())
    }

    #[getter]
    fn division<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        plain(py, &self.0.division())
    }

    #[getter]
    fn protect_partner(&self) -> bool {
        self.0.protect_partner()
    }

    #[getter]
    fn forfeit(&self) -> bool {
        self.0.forfeit()
    }

    #[getter]
    fn target(&self) -> Option<u16> {
        self.0.target()
    }

    #[getter]
    fn tie_break<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        plain(py, &self.0.tie_break())
    }

    /// The deck's pairs, ascending. The environment's actions index this list.
    #[getter]
    fn pairs(&self) -> Vec<(u8, u8)> {
        tuples(&self.0.cards().pairs())
    }

    /// Scores one table, as `dss round` does.
    fn score<'py>(&self, table: &Any<'py>) -> PyResult<Any<'py>> {
        plain(table.py(), &self.0.score(&convert::table(&self.0, table)?).map_err(refusal)?)
    }

    /// A pair or several in the notation, such as `29` or `29 38 45 67`.
    fn notation(&self, pairs: &Any) -> PyResult<String> {
        if pairs.extract::<[u8; 2]>().is_ok() {
            return Ok(self.0.write_pair(convert::pair(&self.0, pairs)?));
        }
        Ok(self.0.write_pairs(&convert::table(&self.0, pairs)?))
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        plain(py, &self.0)
    }

    fn to_toml(&self) -> PyResult<String> {
        self.0.check_playable().map_err(refusal)?;
        Ok(self.0.to_toml(Lang::En))
    }

    /// `legacy` has no keys, only its name.
    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>,)> {
        Ok((if self.0.check_playable().is_ok() { self.to_dict(py)? } else { plain(py, &"legacy")? },))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Rules({})", self.__getnewargs__(py)?.0.repr()?))
    }
}

#[pyfunction]
fn jsonable<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    let listed = || value.try_iter()?.take(64).collect::<PyResult<Vec<_>>>()?.into_pyobject(value.py());
    value.call_method0("tolist").or_else(|_| listed()).map_err(|_| refusal(message!("rules-not-keys")))
}

/// `Rules`, a preset's name, a file's path or a dictionary of keys. `None` is the standard game.
pub fn read_rules(value: Option<&Any>) -> PyResult<dss::Rules> {
    let Some(value) = value else { return Ok(dss::Rules::default()) };
    if let Ok(rules) = value.cast::<Rules>() {
        return Ok(rules.get().0);
    }
    if value.is_instance_of::<PyDict>() {
        // Through text, so that a NaN is refused rather than read as "no target". Ranges and arrays become lists.
        let (json, options) = (value.py().import("json")?, PyDict::new(value.py()));
        options.set_item("allow_nan", false)?;
        options.set_item("default", wrap_pyfunction!(jsonable, value.py())?)?;
        let text: String = json.call_method("dumps", (value,), Some(&options))?.extract()?;
        let keys = serde_json::from_str(&text).map_err(|_| refusal(message!("rules-not-keys")))?;
        return dss::Rules::from_json(&keys).map_err(refusal);
    }
    let name: PathBuf = value.extract().map_err(|_| refusal(message!("rules-not-keys")))?;
    dss::reading::read_rules(&name).map_err(refusal)
}
